@echo off
rem Opens the app. Class sets are kept away from the program, so that replacing it loses none.
if not exist "%~dp0fifteen.exe" (
    echo Unpack the download first: right-click the zip file, and choose Extract All.
    pause
    exit /b 2
)
rem OneDrive may have moved Documents, so Windows is asked where it is.
set "documents=%USERPROFILE%\Documents"
for /f "tokens=2,*" %%a in ('reg query "HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\Shell Folders" /v Personal 2^>nul ^| find "Personal"') do if exist "%%b" set "documents=%%b"
"%~dp0fifteen.exe" app "%documents%\Fifteen" %*
if errorlevel 1 pause

/* The whole file: an ELF header with its one program header folded into it, then the code. */
ENTRY(_start)
SECTIONS {
  . = 0x500000000;
  .image : SUBALIGN(1) {
    LONG(0x464c457f)         /* "\x7fELF". Execution starts at the E: all three letters are prefixes. */
    KEEP(*(.entry))          /* Linux reads no more of the identification. */
    . = ALIGN(16);
    SHORT(2) SHORT(62)       /* an executable, for x86-64 */
    LONG(1)                  /* version */
    LONG(1) LONG(5)          /* entry point 0x500000001 | a loadable segment, to read and run */
    QUAD(24)                 /* program header's offset | segment's offset */
    QUAD(0x500000018)        /* unused                  | segment's address */
    LONG(0) SHORT(0)         /* unused                  | unused */
    SHORT(56)                /* program header's size   | unused */
    QUAD(1)                  /* one program header      | one byte, which maps the whole page */
    QUAD(1)                  /*                         | the same in memory */
    *(.text .text.* .rodata .rodata.*)
  }
  /DISCARD/ : { *(.eh_frame* .comment .note* .got*) }
}

<?xml version="1.0" encoding="UTF-8"?>
<quiz>
 <question type="category"><category><text>{{ category }}</text></category></question>
{%- for question in questions %}
 <question type="cloze">
  <name><text>{{ question.code }}</text></name>
  {%- for field in question.fields %}
  <{{ field.name }} format="html">
   <text>{{ field.text }}</text>
   {%- for picture in field.pictures %}
   <file name="{{ picture.name }}" path="/" encoding="base64">{{ picture.base64 }}</file>
   {%- endfor %}
  </{{ field.name }}>
  {%- endfor %}
 </question>
{%- endfor %}
</quiz>

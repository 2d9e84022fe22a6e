<?xml version='1.1' encoding='UTF-8'?>
<linked-hash-map>
  <entry>
    <string>first</string>
    <string>second</string>
  </entry>
</linked-hash-map>
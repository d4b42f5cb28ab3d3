<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="village" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="village.png" width="48" height="16"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="mud">
  <properties>
   <property name="cost" type="int" value="4"/>
  </properties>
 </tile>
</tileset>

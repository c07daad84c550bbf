<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-earshot-project">
    <comment>Earshot project</comment>
    <sub-class-of type="application/json"/>
    <icon name="earshot"/>
    <glob pattern="*.earshot"/>
  </mime-type>
  <mime-type type="application/x-earshot-bake">
    <comment>Earshot bake</comment>
    <icon name="earshot"/>
    <magic><match type="string" offset="0" value="EARSHOT\x1a"/></magic>
    <glob pattern="*.bake"/>
  </mime-type>
</mime-info>

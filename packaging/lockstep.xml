<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lockstep">
    <comment>Lockstep scenario</comment>
    <sub-class-of type="application/json"/>
    <icon name="lockstep"/>
    <glob pattern="*.lockstep"/>
  </mime-type>
  <mime-type type="text/x-litmus">
    <comment>Memory-model litmus test</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lockstep"/>
    <glob pattern="*.litmus"/>
  </mime-type>
</mime-info>

<?xml version="1.0"?>
<FindBugsFilter>
  <!-- Internal classes share collaborators and large lists on purpose; copying them would cost every pass. -->
  <Match>
    <Bug pattern="EI_EXPOSE_REP,EI_EXPOSE_REP2"/>
  </Match>
</FindBugsFilter>

<io.jenkins.plugins.fairlane.status.BuildWaits>
  <waits>
    <io.jenkins.plugins.fairlane.status.BuildWaits_-Wait>
      <block>Build</block>
      <seconds>400.0</seconds>
      <reasons class="linked-hash-map">
        <entry>
          <string>waits for an executor on an agent labelled linux</string>
          <double>100.0</double>
        </entry>
        <entry>
          <string>waits while Jenkins restarts</string>
          <double>300.0</double>
        </entry>
      </reasons>
      <teams class="linked-hash-map">
        <entry>
          <string>ops</string>
          <double>40.0</double>
        </entry>
        <entry>
          <string>data</string>
          <double>60.0</double>
        </entry>
      </teams>
      <builds>
        <string>data/busy#1</string>
        <string>ops/first#1</string>
      </builds>
    </io.jenkins.plugins.fairlane.status.BuildWaits_-Wait>
  </waits>
  <omitted>0</omitted>
</io.jenkins.plugins.fairlane.status.BuildWaits>

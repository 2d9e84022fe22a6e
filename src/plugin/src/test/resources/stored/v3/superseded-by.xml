<io.jenkins.plugins.fairlane.push.SupersededBy>
  <number>4</number>
</io.jenkins.plugins.fairlane.push.SupersededBy>

<io.jenkins.plugins.fairlane.options.AnnotatedPriority plugin="fairlane@1.0">
  <options>
    <priority>high</priority>
  </options>
</io.jenkins.plugins.fairlane.options.AnnotatedPriority>

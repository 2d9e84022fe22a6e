# shellcheck shell=bash
# Sourced by bin/test and bin/demo, which set $root. Keep to what bash 3.2, the one on macOS, can do.

mvn=mvn
maven_for_plugin=3.9.11

# Succeeds unless the plugin's parent POM cannot be resolved, and then leaves the reason in $out_of_reach.
# Maven reads the POM before it refuses the made-up phase, so nothing is built.
jenkins_in_reach() {
  local output
  output=$(mvn -B -U -N -f "$root/src/plugin/pom.xml" only-read-the-pom 2>&1) || true
  [[ $output == *"Non-resolvable parent POM"* ]] || return 0
  out_of_reach="its parent POM, org.jenkins-ci.plugins:plugin, cannot be resolved.
Maven Central does not carry Jenkins; Maven needs to reach https://repo.jenkins-ci.org/public/."
  return 1
}

# The plugin's parent POM needs Maven 3.9.6 or later. Points $mvn at a fetched one if the installed one is older.
use_maven_for_plugin() {
  local version tools=$root/work/tools
  version=$(mvn -B --version)
  if [[ $version =~ Apache\ Maven\ 3\.([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] < 9006)); then
    mvn=$tools/apache-maven-$maven_for_plugin/bin/mvn
    if [[ ! -x $mvn ]]; then
      echo "The installed Maven is too old for the plugin; fetching $maven_for_plugin into work/tools..."
      copy_artifact mvn "$root/pom.xml" "org.apache.maven:apache-maven:$maven_for_plugin:tar.gz:bin" "$tools"
      tar -xzf "$tools/apache-maven-$maven_for_plugin-bin.tar.gz" -C "$tools"
    fi
  fi
}

# copy_artifact MAVEN POM COORDINATES DIRECTORY: fetches from the repositories that the POM names.
copy_artifact() {
  "$1" -B -q -N -f "$2" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy -Dartifact="$3" -DoutputDirectory="$4"
}

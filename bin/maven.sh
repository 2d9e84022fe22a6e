# shellcheck shell=bash
# Sourced by bin/test and bin/demo, which set $root. Keep to what bash 3.2, the one on macOS, can do.

mvn=mvn
maven_for_plugin=3.9.11
dependency_plugin=org.apache.maven.plugins:maven-dependency-plugin:3.8.1
# For every Maven call on the plugin. Unquoted where it is used, so that it is no argument while it is empty.
jenkins_flag=${JENKINS_VERSION:+-Djenkins.version=$JENKINS_VERSION}

if [[ -n ${JENKINS_VERSION-} && ! $JENKINS_VERSION =~ ^2\.[0-9]+(\.[0-9]+)?$ ]]; then
  echo "JENKINS_VERSION must be a version of Jenkins such as 2.568.2, not '$JENKINS_VERSION'." >&2
  exit 2
fi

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
  prepare_for_jenkins "$version"
  if [[ $version =~ Apache\ Maven\ 3\.([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] < 9006)); then
    mvn=$tools/apache-maven-$maven_for_plugin/bin/mvn
    if [[ ! -x $mvn ]]; then
      echo "The installed Maven is too old for the plugin; fetching $maven_for_plugin into work/tools..."
      copy_artifact mvn "$root/pom.xml" "org.apache.maven:apache-maven:$maven_for_plugin:tar.gz:bin" "$tools"
      tar -xzf "$tools/apache-maven-$maven_for_plugin-bin.tar.gz" -C "$tools"
    fi
  fi
}

# Checks Java against the Jenkins that was asked for, and clears what was built for another: Maven would reuse it.
prepare_for_jenkins() {
  local stamp=$root/src/plugin/target/built-for java wanted
  [[ $1 =~ Java\ version:\ ([0-9]+) ]] && java=${BASH_REMATCH[1]}
  if [[ ${JENKINS_VERSION-} =~ ^2\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 545 && java < 21)); then
    echo "Jenkins $JENKINS_VERSION needs Java 21 or later, and Maven runs on Java $java. Set JAVA_HOME." >&2
    exit 2
  fi
  wanted="Jenkins ${JENKINS_VERSION:-as in the POM}, Java $java"
  if [[ $(cat "$stamp" 2>/dev/null) != "$wanted" ]]; then
    rm -rf "${stamp%/*}"
    mkdir -p "${stamp%/*}"
    echo "$wanted" >"$stamp"
  fi
}

# copy_artifact MAVEN POM COORDINATES DIRECTORY: fetches from the repositories that the POM names.
copy_artifact() {
  "$1" -B -q -N $jenkins_flag -f "$2" "$dependency_plugin:copy" -Dartifact="$3" -DoutputDirectory="$4"
}

# require_programs WHERE-TO-GET-THEM PROGRAM...
require_programs() {
  local program
  for program in "${@:2}"; do
    if ! command -v "$program" >/dev/null; then
      echo "$program is not on the PATH. $1" >&2
      exit 1
    fi
  done
}

# run_opt_in_tests PROFILE TESTS [MAVEN-ARGUMENT...] runs tests that CI leaves out, and shows their lines marked [PROFILE].
run_opt_in_tests() {
  local output=$root/src/plugin/target/$1 status=0
  if ! jenkins_in_reach; then
    echo "These tests need the plugin, which cannot be built: $out_of_reach" >&2
    exit 1
  fi
  use_maven_for_plugin
  mkdir -p "$output"
  "$mvn" -B -ntp -f "$root/pom.xml" -Pplugin,"$1" $jenkins_flag -pl src/plugin -am test -Dtest="$2" \
    -Dsurefire.failIfNoSpecifiedTests=false -Djenkins.test.timeout=600 "${@:3}" >"$output/maven.log" 2>&1 || status=$?
  sed -n "s/^\[$1\] //p" "$output/maven.log"
  if ! grep -E '^\[(INFO|ERROR)\] Tests run:.*[0-9]$' "$output/maven.log" && [[ $status -eq 0 ]]; then
    echo "No test matches $2." >&2
    exit 2
  fi
  if [[ $status -ne 0 ]]; then
    grep -m 5 '^\[ERROR\]' "$output/maven.log" >&2 || true
    echo "The $1 tests failed; see $output/maven.log" >&2
  fi
  exit "$status"
}

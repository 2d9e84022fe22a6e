// A farm that Priority Sorter orders and Throttle limits, set up through their own classes.
import com.cloudbees.hudson.plugins.folder.Folder
import hudson.model.*
import hudson.plugins.throttleconcurrents.ThrottleJobProperty
import hudson.tasks.Shell
import jenkins.advancedqueue.*
import jenkins.advancedqueue.jobinclusion.strategy.*
import jenkins.advancedqueue.priority.strategy.*
import jenkins.model.Jenkins
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition
import org.jenkinsci.plugins.workflow.job.WorkflowJob

def jenkins = Jenkins.get()
jenkins.numExecutors = 1
jenkins.quietPeriod = 0
def started = 'echo $JOB_NAME >> "$JENKINS_HOME/started"'
def held = started + '; while [ ! -f "$JENKINS_HOME/go" ]; do sleep 0.1; done'
def job = { name, script = started ->
    def path = name.split('/')
    def parent = path.size() == 1 ? jenkins : jenkins.getItem(path[0]) ?: jenkins.createProject(Folder, path[0])
    def project = parent.createProject(FreeStyleProject, path[-1])
    project.buildersList.add(new Shell(script))
    project
}
def throttle = { perNode, total, category ->
    new ThrottleJobProperty(perNode, total, category ? [category] : [], true, category ? 'category' : 'project', false, '', null)
}

job('blocker', held)
job('nightly')
job('team-a/build')
job('team-ab/build')
job('team-a/dormant').addProperty(new PriorityJobProperty(true, 5))
job('tuned').addProperty(new PriorityJobProperty(true, 1))
job('marked').addProperty(new JobInclusionJobProperty(true, 'slow'))
job('by-hand')
job('chosen').addProperty(new ParametersDefinitionProperty(new StringParameterDefinition('URGENCY', '2')))
def releases = new ListView('Releases', jenkins)
jenkins.addView(releases)
releases.add(job('release'))
def pipeline = jenkins.createProject(WorkflowJob, 'release-docs')
pipeline.definition = new CpsFlowDefinition("node { sh '$started' }", true)
releases.add(pipeline)
(1..3).each { job("licence-$it", held).addProperty(throttle(0, 0, 'MATLAB seats')) }
def single = job('single', held)
single.concurrentBuild = true
single.addProperty(throttle(0, 1, null))

def categories = ThrottleJobProperty.fetchDescriptor()
categories.categories = [
    new ThrottleJobProperty.ThrottleCategory('MATLAB seats', 0, 2, []),
    new ThrottleJobProperty.ThrottleCategory('emulator', 1, 0, [new ThrottleJobProperty.NodeLabeledPair('big', 4)])]
categories.save()

def id = 0
def group = { inclusion, priority, strategies = [] ->
    def made = new JobGroup(id: id++, jobGroupStrategy: inclusion, priority: priority, usePriorityStrategies: !strategies.isEmpty())
    made.priorityStrategies = strategies.withIndex().collect { strategy, at -> new JobGroup.PriorityStrategyHolder(at, strategy) }
    made
}
def view = new ViewBasedJobInclusionStrategy('Releases')
view.useJobFilter = true
view.jobPattern = 'release.*'
PriorityConfiguration.get().jobGroups = [
    group(view, 1),
    group(new FolderBasedJobInclusionStrategy('team-a'), 2),
    group(new PropertyBasedJobInclusionStrategy('slow'), 5),
    group(new AllJobsJobInclusionStrategy(), 4, [
        new CLICauseStrategy(1), new BuildParameterStrategy('URGENCY'), new JobPropertyStrategy(), new UserIdCauseStrategy(3)])]

// Makes a job of each file under jenkinsfiles/, starts it, and gives bin/demo what it needs to connect the agents.
import com.cloudbees.hudson.plugins.folder.Folder
import hudson.triggers.TimerTrigger
import jenkins.model.Jenkins
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition
import org.jenkinsci.plugins.workflow.job.WorkflowJob

def jenkins = Jenkins.get()

new File(jenkins.rootDir, 'jenkinsfiles').eachDir { team ->
    def folder = jenkins.createProject(Folder, team.name)
    team.eachFile { jenkinsfile ->
        def job = folder.createProject(WorkflowJob, jenkinsfile.name - '.groovy')
        job.definition = new CpsFlowDefinition(jenkinsfile.getText('UTF-8'), true)
        job.description = jenkinsfile.readLines('UTF-8').first() - '// '
        job.concurrentBuild = false
        job.addTrigger(new TimerTrigger('*/4 * * * *'))
        job.scheduleBuild2(0)
    }
}

jenkins.nodes.each { agent ->
    new File(agent.remoteFS).mkdirs()
    new File(agent.remoteFS, 'secret').text = agent.computer.jnlpMac
}

// Makes the organisation folder acme, and pushes to its repositories every four minutes. Shop floods the agent, yet
// the repositories take turns. Some pull requests are pushed to twice, and their first builds then go last.
import java.util.concurrent.TimeUnit
import jenkins.branch.OrganizationFolder
import jenkins.model.Jenkins
import jenkins.scm.api.mixin.ChangeRequestCheckoutStrategy
import jenkins.scm.impl.mock.MockSCMController
import jenkins.scm.impl.mock.MockSCMDiscoverBranches
import jenkins.scm.impl.mock.MockSCMDiscoverChangeRequests
import jenkins.scm.impl.mock.MockSCMNavigator
import jenkins.util.Timer

def pullRequests = [shop: 5, billing: 1, docs: 1]
def pushedTwice = [shop: [3, 4, 5], billing: [1]]

def scm = MockSCMController.create()
pullRequests.each { repository, count ->
    scm.createRepository(repository)
    scm.setPrimaryBranch(repository, 'master')
    scm.addFile(repository, 'master', 'Add a Jenkinsfile', 'Jenkinsfile', "node('ci') { sleep 25 }\n".getBytes('UTF-8'))
    count.times { scm.openChangeRequest(repository, 'master') }
}
scm.cloneBranch('billing', 'master', 'release')

def acme = Jenkins.get().createProject(OrganizationFolder, 'acme')
acme.description = 'Its repositories take turns, and the newest push to a pull request goes first, with no settings.'
acme.navigators.add(new MockSCMNavigator(
        scm, new MockSCMDiscoverBranches(), new MockSCMDiscoverChangeRequests(ChangeRequestCheckoutStrategy.HEAD)))
acme.scheduleBuild2(0)

def push = { String repository, List<String> heads ->
    heads.each { scm.addFile(repository, it, 'Change a file', 'file', UUID.randomUUID().toString().getBytes('UTF-8')) }
    acme.getItem(repository)?.scheduleBuild2(0)
}
def pushToAll = {
    pullRequests.keySet().each { repository ->
        push(repository, ['master'] + scm.listChangeRequests(repository).collect { 'change-request/' + it })
    }
}
// Not local, so that the test of this file need not wait for the timer.
pushAgain = {
    pushedTwice.each { repository, numbers -> push(repository, numbers.collect { 'change-request/' + it }) }
}
Timer.get().scheduleAtFixedRate(pushToAll, 240, 240, TimeUnit.SECONDS)
Timer.get().scheduleAtFixedRate(pushAgain, 45, 240, TimeUnit.SECONDS)

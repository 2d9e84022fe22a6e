// Wants its team's perf agent to itself, and takes it back from a borrower.
sleep 30

pipeline {
    agent { label 'perf' }
    options { fairlane(exclusive: true) }
    stages {
        stage('Benchmark') {
            steps { sleep 30 }
        }
    }
}

// Runs alone on its team's perf agent, whose allocation is exclusive.
pipeline {
    agent none
    stages {
        stage('Prepare') {
            steps { sleep 20 }
        }
        stage('Benchmark') {
            options { withFairlane(estimate: 60) }
            agent { label 'perf' }
            steps { sleep 50 }
        }
    }
}

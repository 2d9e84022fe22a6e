<?xml version='1.1' encoding='UTF-8'?>
<Tag plugin="workflow-support@1010.vb_b_39488a_9841">
  <node class="cps.n.StepAtomNode" plugin="workflow-cps@4238.va_6fb_65c1f699">
    <parentIds>
      <string>8</string>
    </parentIds>
    <id>9</id>
    <descriptorId>org.jenkinsci.plugins.workflow.support.steps.input.InputStep</descriptorId>
  </node>
  <actions>
    <cps.a.ArgumentsActionImpl plugin="workflow-cps@4238.va_6fb_65c1f699">
      <arguments>
        <entry>
          <string>message</string>
          <string>work</string>
        </entry>
      </arguments>
      <sensitiveVariables/>
      <isUnmodifiedBySanitization>true</isUnmodifiedBySanitization>
    </cps.a.ArgumentsActionImpl>
    <wf.a.TimingAction plugin="workflow-api@1384.vdc05a_48f535f">
      <startTime>1798726018280</startTime>
    </wf.a.TimingAction>
    <s.a.LogStorageAction/>
    <s.a.PauseAction>
      <cause>Input</cause>
      <startTime>1798726018293</startTime>
      <endTime>1798726018620</endTime>
    </s.a.PauseAction>
    <wf.a.ErrorAction plugin="workflow-api@1384.vdc05a_48f535f">
      <error class="org.jenkinsci.plugins.workflow.steps.FlowInterruptedException" plugin="workflow-step-api@710.v3e456cc85233">
        <stackTrace>
          <trace>io.jenkins.plugins.fairlane.preemption.Preempted.interruption(Preempted.java:21)</trace>
          <trace>io.jenkins.plugins.fairlane.preemption.RerunStep$Execution.cancel(RerunStep.java:58)</trace>
          <trace>io.jenkins.plugins.fairlane.preemption.BlockVictim.cancel(BlockVictim.java:99)</trace>
          <trace>io.jenkins.plugins.fairlane.preemption.BlockVictim.lambda$stop$0(BlockVictim.java:45)</trace>
          <trace>java.base/java.util.LinkedHashMap.forEach(LinkedHashMap.java:721)</trace>
          <trace>io.jenkins.plugins.fairlane.preemption.BlockVictim.lambda$stop$1(BlockVictim.java:43)</trace>
          <trace>io.jenkins.plugins.fairlane.preemption.BlockVictim.lambda$ask$7(BlockVictim.java:111)</trace>
          <trace>io.jenkins.plugins.fairlane.controller.Hook.lambda$run$0(Hook.java:76)</trace>
          <trace>io.jenkins.plugins.fairlane.controller.Hook.call(Hook.java:59)</trace>
          <trace>io.jenkins.plugins.fairlane.controller.Hook.run(Hook.java:74)</trace>
          <trace>io.jenkins.plugins.fairlane.preemption.BlockVictim.lambda$ask$8(BlockVictim.java:111)</trace>
          <trace>io.jenkins.plugins.fairlane.pipeline.Program.lambda$ask$0(Program.java:94)</trace>
          <trace>java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)</trace>
          <trace>io.jenkins.plugins.fairlane.pipeline.Program.lambda$ask$1(Program.java:99)</trace>
          <trace>com.google.common.util.concurrent.AbstractFuture.executeListener(AbstractFuture.java:1004)</trace>
          <trace>com.google.common.util.concurrent.AbstractFuture.complete(AbstractFuture.java:767)</trace>
          <trace>com.google.common.util.concurrent.AbstractFuture.set(AbstractFuture.java:491)</trace>
          <trace>com.google.common.util.concurrent.SettableFuture.set(SettableFuture.java:48)</trace>
          <trace>org.jenkinsci.plugins.workflow.cps.CpsFlowExecution$5.onSuccess(CpsFlowExecution.java:1170)</trace>
          <trace>org.jenkinsci.plugins.workflow.cps.CpsFlowExecution$5.onSuccess(CpsFlowExecution.java:1147)</trace>
          <trace>org.jenkinsci.plugins.workflow.cps.CpsFlowExecution$4$1.run(CpsFlowExecution.java:1056)</trace>
          <trace>org.jenkinsci.plugins.workflow.cps.CpsVmExecutorService.lambda$wrap$2(CpsVmExecutorService.java:81)</trace>
          <trace>java.base/java.util.concurrent.Executors$RunnableAdapter.call(Executors.java:539)</trace>
          <trace>java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)</trace>
          <trace>hudson.remoting.SingleLaneExecutorService$1.run(SingleLaneExecutorService.java:139)</trace>
          <trace>jenkins.util.ContextResettingExecutorService$1.run(ContextResettingExecutorService.java:28)</trace>
          <trace>jenkins.security.ImpersonatingExecutorService$1.run(ImpersonatingExecutorService.java:68)</trace>
          <trace>jenkins.util.ErrorLoggingExecutorService.lambda$wrap$0(ErrorLoggingExecutorService.java:51)</trace>
          <trace>java.base/java.util.concurrent.Executors$RunnableAdapter.call(Executors.java:539)</trace>
          <trace>java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)</trace>
          <trace>java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)</trace>
          <trace>java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)</trace>
          <trace>org.jenkinsci.plugins.workflow.cps.CpsVmExecutorService$1.call(CpsVmExecutorService.java:53)</trace>
          <trace>org.jenkinsci.plugins.workflow.cps.CpsVmExecutorService$1.call(CpsVmExecutorService.java:50)</trace>
          <trace>org.codehaus.groovy.runtime.GroovyCategorySupport$ThreadCategoryInfo.use(GroovyCategorySupport.java:136)</trace>
          <trace>org.codehaus.groovy.runtime.GroovyCategorySupport.use(GroovyCategorySupport.java:275)</trace>
          <trace>org.jenkinsci.plugins.workflow.cps.CpsVmExecutorService.lambda$categoryThreadFactory$0(CpsVmExecutorService.java:50)</trace>
          <trace>java.base/java.lang.Thread.run(Thread.java:840)</trace>
        </stackTrace>
        <suppressedExceptions>
          <wf.a.ErrorAction_-ErrorId plugin="workflow-api@1384.vdc05a_48f535f">
            <stackTrace/>
            <suppressedExceptions class="empty-list"/>
            <uuid>3d4fbdd2-4142-40ec-ac0c-201749649717</uuid>
          </wf.a.ErrorAction_-ErrorId>
        </suppressedExceptions>
        <result>
          <name>NOT_BUILT</name>
          <ordinal>3</ordinal>
          <color>NOTBUILT</color>
          <completeBuild>false</completeBuild>
        </result>
        <causes class="java.util.Arrays$ArrayList">
          <a class="jenkins.model.CauseOfInterruption-array">
            <io.jenkins.plugins.fairlane.preemption.Preempted/>
          </a>
        </causes>
        <actualInterruption>true</actualInterruption>
      </error>
    </wf.a.ErrorAction>
  </actions>
</Tag>
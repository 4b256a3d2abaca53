package day2

import "time"

// missedRestartWait is how long an Instance must stay running before a reboot that failed polls may have hidden is
// taken as done.
const missedRestartWait = 15 * time.Second

// instanceHasRebooted tells whether a reboot that no poll showed is over. The reply may say so. Otherwise the first
// read would have shown the reboot, so only polls that failed can have missed it.
func instanceHasRebooted(a *actionRun) bool {
	if textAt(a.reply, "task.status") == "success" {
		return true
	}

	pollsFailed := a.task.failedCalls.Load() > a.failedCalls
	longestWait := min(missedRestartWait, a.task.deadline.Sub(a.sentAt))
	if !pollsFailed || time.Since(a.sentAt) < longestWait {
		return false
	}

	a.task.warn("the restart of %s was not seen, because polls failed meanwhile; it is %s", a, a.action.State)
	return true
}

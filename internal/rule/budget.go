package rule

import (
	"fmt"

	"scw-inventory/internal/value"
)

const (
	kib = 1 << 10
	mib = 1 << 20
)

// The limits of a run grow with each host that it takes. So a large fleet never meets them by its
// size alone, and a rule that runs away meets them within its first hosts.
const (
	workOnOneHost = 16 * mib

	workInARun  = 256 * mib
	workPerHost = 1 * mib

	keptInARun  = 64 * mib
	keptPerHost = 16 * kib

	// outcomeSize is what an outcome takes, apart from its value or its message.
	outcomeSize = 64
)

// Budget bounds what all the rules of one run read, build and keep. Package expr bounds only a single
// evaluation. The zero Budget is ready for use.
type Budget struct {
	hosts    int64
	hostWork int64
	work     int64
	kept     int64
	err      error
}

// NextHost says that the rules now run on another host.
func (b *Budget) NextHost() {
	b.hosts++
	b.hostWork = 0
}

// Apply evaluates a rule, and charges for its work and its outcome. Once the budget is spent it
// evaluates nothing, and every outcome has the error that Err returns.
func (b *Budget) Apply(r *Rule, variables value.Map) Outcome {
	if b.err != nil {
		return Outcome{Rule: r, Err: b.err}
	}

	result, cost, err := r.Expr.EvalWithCost(scope(variables))
	outcome := Outcome{Rule: r, Value: result, Err: err}

	size := outcomeSize + cost.Result
	if outcome.Failed() {
		size += len(err.Error())
	}
	b.hostWork += int64(cost.Work)
	b.work += int64(cost.Work)
	b.Keep(r, size)

	if b.err != nil {
		return Outcome{Rule: r, Err: b.err}
	}
	return outcome
}

// Keep charges for so many bytes that the caller makes of a rule's result and keeps, such as a group.
func (b *Budget) Keep(r *Rule, size int) {
	if b.err != nil {
		return
	}
	b.kept += int64(size)

	switch {
	case b.hostWork > workOnOneHost:
		b.err = fmt.Errorf("the expressions together read or build more than %d MiB for one host; "+
			"%s reached the limit", workOnOneHost/mib, r)
	case b.work > workInARun+b.hosts*workPerHost:
		b.err = fmt.Errorf("the expressions read or build more than %d MiB plus %d MiB for each host; "+
			"%s reached the limit on host %d", workInARun/mib, workPerHost/mib, r, b.hosts)
	case b.kept > keptInARun+b.hosts*keptPerHost:
		b.err = fmt.Errorf("the results of the expressions take more than %d MiB plus %d KiB for each host; "+
			"%s reached the limit on host %d", keptInARun/mib, keptPerHost/kib, r, b.hosts)
	}
}

// Err says which limit was passed, or is nil. No answer can be trusted after that, whatever strict says.
func (b *Budget) Err() error { return b.err }

package models

import "slices"

// Source names a part of the API that the fetch reads. A product's is the product's own name.
type Source string

// The sources that are not products.
const (
	SourceIPAM              Source = "IPAM"
	SourceVPC               Source = "VPC"
	SourceGateways          Source = "gateways"
	SourceProjects          Source = "projects"
	SourceBalancers         Source = "load balancers"
	SourceBalancerAddresses Source = "lb addresses"
	SourceSecurityGroups    Source = "security groups"
	SourceForwards          Source = "PAT rules"
	SourceRDB               Source = "rdb"
	SourceRedis             Source = "redis"
	SourceMongoDB           Source = "mongodb"
	SourceVolumes           Source = "volumes"
	SourceServerTypes       Source = "Instance types"
)

// Outcome is how the read of a source ended. A later one is worse.
type Outcome uint8

// The outcomes.
const (
	Skipped  Outcome = iota // the config does not ask for it
	Unneeded                // it was asked for, but the fleet has nothing that needs a call
	Read
	Failed
	Denied
)

// SourceState is the outcome of a source for one account.
type SourceState struct {
	Source  Source
	Outcome Outcome
}

// Outcome returns the worst outcome of a source over the accounts.
func (f *Fleet) Outcome(source Source) Outcome {
	worst := Skipped
	for _, state := range f.Sources {
		if state.Source == source {
			worst = max(worst, state.Outcome)
		}
	}

	return worst
}

// Has tells whether the fleet holds all that these sources have. Only then does "not in the list" mean "none".
func (f *Fleet) Has(sources ...Source) bool {
	return !slices.ContainsFunc(sources, func(source Source) bool {
		outcome := f.Outcome(source)
		return outcome != Read && outcome != Unneeded
	})
}

// Gap is something that the API spoke of and then did not give.
type Gap struct {
	Source    Source
	Problem   string // the same for all gaps of one kind
	Subject   string
	MachineID string // if it would be explained by this machine's deletion
}

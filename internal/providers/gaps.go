package providers

import (
	"cmp"
	"slices"

	"scw-inventory/internal/models"
)

// askAgain asks once more for the addresses and networks that attachments speak of and the
// listings lacked: they may have been made while the fleet was read, or be in another project.
func (r *reader) askAgain() {
	const idsPerCall = 50
	type place struct{ region, project string }
	leases, regions := map[place][]string{}, map[string]bool{}
	r.locked(func() {
		for machine, attachment := range r.allAttachments() {
			if r.lacksNetwork(machine, attachment) {
				regions[machine.Region()] = true
			}
			if missing := r.missingLeases(machine, attachment); len(missing) > 0 {
				for _, project := range sortedSet([]string{machine.ProjectID, cmp.Or(r.networks[attachment.NetworkID].ProjectID, machine.ProjectID)}) {
					at := place{machine.Region(), project}
					leases[at] = append(leases[at], missing...)
				}
			}
		}
	})
	for region := range regions {
		r.listNetworks(region)
	}
	for at, ids := range leases {
		for batch := range slices.Chunk(ids, idsPerCall) {
			r.startLeases(ipamAddresses(at.region).InProject(at.project).With("ip_ids", batch...))
		}
	}
}

func (r *reader) noteGaps() {
	for machine, attachment := range r.allAttachments() {
		if len(r.missingLeases(machine, attachment)) > 0 {
			r.gap("IPAM did not return addresses that these machines have, so ansible_host may not be the usual one; "+
				"check that the key has "+IPAM.Permission+" in their projects", machine.String())
		}
		if r.lacksNetwork(machine, attachment) {
			r.gap("these machines are on a Private Network that was not listed, so they lack its name and groups; "+
				"check that the key has "+VPC.Permission+" in its project", machine.String())
		}
	}
}

// A listing that failed is reported as such, so what it would have held is not missed a second time.

func (r *reader) missingLeases(machine *models.Machine, attachment *models.Attachment) (ids []string) {
	for _, id := range attachment.LeaseIDs {
		if r.leases[id].AttachmentID != attachment.ID && !r.failed[failureKey{IPAM, machine.Region()}] {
			ids = append(ids, id)
		}
	}
	return ids
}

func (r *reader) lacksNetwork(machine *models.Machine, attachment *models.Attachment) bool {
	_, listed := r.networks[attachment.NetworkID]
	return !listed && !r.failed[failureKey{VPC, machine.Region()}]
}

type failureKey struct {
	service Service
	place   string
}

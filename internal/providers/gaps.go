package providers

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"scw-inventory/internal/models"
)

// askAgain asks once more for the addresses and networks that attachments speak of and the
// listings lacked: they may have been made while the fleet was read, or be in another project.
func (r *reader) askAgain() {
	const idsPerCall = 50
	type place struct{ region, project string }
	leases, regions := map[place][]string{}, map[string]bool{}
	r.locked(func() {
		for _, machine := range r.fleet.Machines {
			machine.Attachments = append(machine.Attachments, r.attachments[machine.ID]...)
		}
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

// finish notes what is still missing, and keeps of IPAM's answers only what the join needs.
func (r *reader) finish() {
	attached := make(map[string]*models.Attachment, len(r.leases)/2)
	for machine, attachment := range r.allAttachments() {
		if len(r.missingLeases(machine, attachment)) > 0 {
			r.gap("IPAM did not return addresses that these machines have, so ansible_host may not be the usual one; "+
				"check that the key has "+IPAM.Permission+" in their projects", machine.String())
		}
		if r.lacksNetwork(machine, attachment) {
			r.gap("these machines are on a Private Network that was not listed, so they lack its name and groups; "+
				"check that the key has "+VPC.Permission+" in its project", machine.String())
		}
		attached[attachment.ID], attachment.LeaseIDs = attachment, nil
	}
	r.fleet.Leases = make([]models.Lease, 0, len(r.leases))
	for _, lease := range r.leases {
		if attachment := attached[lease.AttachmentID]; attachment != nil {
			r.fleet.Leases = append(r.fleet.Leases, models.Lease{AttachmentID: attachment.ID, Addr: lease.Addr})
			// Only an Instance's NIC has its own MAC address, and IPAM's are in capitals.
			attachment.MAC = strings.ToLower(cmp.Or(attachment.MAC, lease.mac))
		}
	}
	for _, n := range r.networks {
		r.fleet.Networks = append(r.fleet.Networks, models.Network{ID: n.ID, Name: n.Name, VPCID: n.VPCID})
	}
}

func (r *reader) allAttachments() iter.Seq2[*models.Machine, *models.Attachment] {
	return func(yield func(*models.Machine, *models.Attachment) bool) {
		for _, machine := range r.fleet.Machines {
			for i := range machine.Attachments {
				if !yield(machine, &machine.Attachments[i]) {
					return
				}
			}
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

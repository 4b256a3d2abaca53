package providers

import (
	"cmp"
	"iter"
	"strings"

	"scw-inventory/internal/models"
)

// attach gives each physical server the attachments that were listed apart from it.
func (r *reader) attach() {
	for _, machine := range r.fleet.Machines {
		machine.Attachments = append(machine.Attachments, r.attachments[machine.ID]...)
	}
}

// assemble keeps of IPAM's answers only what the join needs.
func (r *reader) assemble() {
	attached := make(map[string]*models.Attachment, len(r.leases)/2)
	for _, attachment := range r.allAttachments() {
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

package day2

import (
	"net/http"
	"testing"

	"scw-inventory/internal/fakescw"
)

const held = `"server_name": "web-1", "state": "held"`

func TestAHold(t *testing.T) {
	cases := map[string]func(b balanced){
		"is made once": func(b balanced) {
			b.expect(false, "lb_drain", held)
			b.stands("[1 1 1]", 4)
		},
		"outlasts a drain": func(b balanced) {
			b.expect(false, "lb_drain", drained)
			b.stands("[1 1 1]", 4)
		},
		"outlasts a restore that may not end it": func(b balanced) {
			if !has(b.expect(false, "lb_drain", restored+`, "end_hold": false`), "warnings") {
				b.t.Error("there is no warning")
			}
			b.stands("[1 1 1]", 4)
		},
		"ends with a restore": func(b balanced) {
			b.expect(true, "lb_drain", restored)
			b.stands("[2 2 2]", 0)
		},
	}
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			withBalancers(t, func(b balanced) {
				b.expect(true, "lb_drain", held)
				test(b)
			})
		})
	}
}

func TestAMachineInNoPoolCanBeHeld(t *testing.T) {
	withBalancers(t, func(b balanced) {
		const lone = `"server_name": "lone", "state": `
		b.expect(true, "lb_drain", lone+`"held", "required": false`)
		b.expect(false, "lb_drain", lone+`"restored", "end_hold": false`)
		b.expect(true, "lb_drain", lone+`"restored"`)
		b.wrote(`PATCH {"tags": ["web", "scw-held"]}`, `PATCH {"tags": ["web"]}`)
	})
}

func TestAHoldThatGoesBackLeavesNoTag(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.onFirst(fakescw.Backends, http.MethodDelete, func() { b.SetSick("10.0.0.6", true) })

		b.fails("lb_drain", held, "gone back")
		b.stands("[2 2 2]", 0)
	})
}

func TestAKapsuleNodeIsDrainedOnlyByForce(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.addTag("kapsule=c")
		b.fails("lb_drain", drained, "Kapsule", "force")
		b.fails("lb_drain", held, "Kapsule")
		b.wrote()

		b.expect(true, "lb_drain", drained+`, "force": true`)
		b.expect(true, "lb_drain", restored)
		b.hasTags("web", "kapsule=c")
	})
}

func TestMinHealthy(t *testing.T) {
	cases := map[string]struct {
		options, sick, refusal string
	}{
		"two, where one stays":        {options: `"min_healthy": 2`, refusal: "only 1 of the 2"},
		"two, in check mode":          {options: `"min_healthy": 2, "_ansible_check_mode": true`, refusal: "min_healthy"},
		"two, with force":             {options: `"min_healthy": 2, "force": true`},
		"zero, where the peer's sick": {options: `"min_healthy": 0`, sick: "10.0.0.6"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			withBalancers(t, func(b balanced) {
				b.SetSick(c.sick, true)
				if c.refusal != "" {
					b.fails("lb_drain", drained+", "+c.options, c.refusal)
					b.wrote()
					return
				}

				b.expect(true, "lb_drain", drained+", "+c.options)
				b.stands("[1 1 1]", 3)
			})
		})
	}
}

package audit

import (
	"maps"
	"slices"
)

// census is all that the rules looked at.
type census struct {
	kinds    []Kind                      // in the order met
	subjects map[Kind]map[string]Subject // by id
	alike    map[Subject]int             // how many subjects differ only in their ids; counted when first needed
}

// of returns the subjects of a kind, which from then on counts as judged, even if it has none.
func (c *census) of(kind Kind) map[string]Subject {
	if c.subjects == nil {
		c.subjects = map[Kind]map[string]Subject{}
	}
	if c.subjects[kind] == nil {
		c.kinds = append(c.kinds, kind)
		c.subjects[kind] = map[string]Subject{}
	}
	return c.subjects[kind]
}

func (c *census) projectIDs() []string {
	ids := map[string]bool{}
	for _, subjects := range c.subjects {
		for _, subject := range subjects {
			ids[subject.ProjectID] = true
		}
	}

	delete(ids, "")
	return slices.Sorted(maps.Keys(ids))
}

// hasNamesake tells whether only its id tells a subject from another that was judged.
func (c *census) hasNamesake(subject Subject) bool {
	if c.alike == nil {
		c.alike = map[Subject]int{}
		for _, subjects := range c.subjects {
			for _, other := range subjects {
				other.ID = ""
				c.alike[other]++
			}
		}
	}

	itself := 0 // a resolved finding's subject may be gone
	if c.subjects[subject.Kind][subject.ID] == subject {
		itself = 1
	}

	subject.ID = ""
	return c.alike[subject] > itself
}

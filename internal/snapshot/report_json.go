package snapshot

import "scw-inventory/internal/value"

// JSON is the diff for a program. A side that lacks a field has null.
func (d Diff) JSON() string {
	report := value.Map{
		{Key: "added", Value: changesAsJSON(d.Added)},
		{Key: "removed", Value: changesAsJSON(d.Removed)},
		{Key: "changed", Value: changesAsJSON(d.Changed)},
	}
	if field := d.DeclaredGroups; field != nil {
		report.Set(field.Name, value.Map{{Key: "old", Value: field.Old}, {Key: "new", Value: field.New}})
	}
	return string(value.Layout{Open: 4}.Append(nil, report)) + "\n"
}

func changesAsJSON(changes []Change) value.List {
	var list value.List
	for _, change := range changes {
		object := value.Map{
			{Key: "product", Value: value.String(change.Product)},
			{Key: "id", Value: value.String(change.ID)},
			{Key: "name", Value: value.String(change.Name)},
		}

		var fields value.List
		for _, field := range change.Fields {
			fields = append(fields, value.Map{
				{Key: "field", Value: value.String(field.Name)},
				{Key: "old", Value: field.Old},
				{Key: "new", Value: field.New},
			})
		}
		if fields != nil {
			object.Set("fields", fields)
		}

		list = append(list, object)
	}
	return list
}

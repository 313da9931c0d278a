package main

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

var wordStart = regexp.MustCompile("_[a-z]")

// toCamel converts keys at every depth, except inside the top-level maps named in freeForm.
func toCamel(value any, freeForm []string) (any, error) {
	switch value := value.(type) {
	case map[string]any:
		return mapToCamel(value, freeForm)
	case []map[string]any: // A TOML array of tables.
		return listToCamel(value)
	case []any:
		return listToCamel(value)
	case time.Time: // gojsonschema would take it for text.
		return nil, fmt.Errorf("put the date or time %s in quotes", value.Format(time.RFC3339))
	}
	return value, nil
}

func mapToCamel(table map[string]any, freeForm []string) (_ any, err error) {
	converted := map[string]any{}
	for key, child := range table {
		name := wordStart.ReplaceAllStringFunc(key, func(match string) string { return strings.ToUpper(match[1:]) })
		if _, taken := converted[name]; taken {
			return nil, fmt.Errorf("two keys become %s", name)
		}
		if _, isMap := child.(map[string]any); isMap && contains(freeForm, name) {
			converted[name] = child
		} else if converted[name], err = toCamel(child, nil); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func listToCamel[Item any](items []Item) (_ any, err error) {
	converted := make([]any, len(items))
	for index, item := range items {
		if converted[index], err = toCamel(item, nil); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func contains(names []string, wanted string) bool {
	for _, name := range names {
		if name == wanted {
			return true
		}
	}
	return false
}

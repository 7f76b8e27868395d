// Sealed: this is what rules 1 resolve a scenario with. The newest values are in core.go.

package galaxy

import "github.com/starstep-engine/starstep/galaxy/internal/rules1"

func editionV1() Edition {
	return Edition{Rules: 1, Version: 1, Classes: rules1.Classes, Scenarios: rules1.Scenarios(), Planners: []PlannerKind{plannerV1()}}
}

func plannerV1() PlannerKind {
	return PlannerKind{"conquest", 1, func() Planner { return &conquestV1{} }}
}

func defaultsV1() defaults {
	return defaults{settings: settingsV1(), reinforcements: rules1.Reinforcements(), generate: rules1.Generate}
}

// settingsV1 is also what a setup means by a setting that it lacks, under any rules.
func settingsV1() Settings {
	return Settings{Coarse: true, Bundle: 10, BundleTier2: true, Balance: true}
}

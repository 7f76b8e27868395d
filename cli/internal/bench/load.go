package bench

import "github.com/starstep-engine/starstep/galaxy"

// scenarioName stands for a file in messages.
const scenarioName = "the benchmark"

// resolve returns the setup of a scenario.
func resolve(config galaxy.Config, scenario []byte) ([]byte, error) {
	return config.Resolve(scenarioName, scenario, galaxy.Overrides{})
}

// load returns a scenario's galaxy before its first step, and its setup.
func load(config galaxy.Config, scenario []byte) (g *galaxy.Galaxy, setup []byte, err error) {
	if setup, err = resolve(config, scenario); err == nil {
		g, err = config.New(galaxy.Rules, setup)
	}
	return g, setup, err
}

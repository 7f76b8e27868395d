package bench

import "github.com/starstep-engine/starstep/galaxy"

// resolve returns the setup of a scenario, with settings such as "coarse=false" on top.
func resolve(config galaxy.Config, scenario []byte, settings ...string) ([]byte, error) {
	return config.Resolve("the benchmark", scenario, galaxy.Overrides{Set: settings})
}

// load returns a scenario's galaxy before its first step, and its setup.
func load(config galaxy.Config, scenario []byte) (g *galaxy.Galaxy, setup []byte, err error) {
	if setup, err = resolve(config, scenario); err == nil {
		g, err = config.New(galaxy.Rules, setup)
	}
	return g, setup, err
}

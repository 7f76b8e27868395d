package galaxy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/internal/typed"
)

// Overrides are changes to a scenario, which apply before it is resolved.
type Overrides struct {
	Seed *int64

	// Set changes settings, each as for [Settings.Set], and keys of classes, as in "class.fighter.hull=200" or
	// "class.frigate.weapon[2].against.light=2". Lists count from 1, and an empty value removes a class's key.
	Set []string

	// Difficulty, unless it is empty, is that of every faction's planner: easy, normal or hard.
	Difficulty string

	// Rules is the version of the rules to resolve for; 0 means the newest. Older rules bring the
	// built-in classes, scenarios, generator and planner of their release, and refuse later keys.
	// Give the same version to [Config.New], or put it in the [lockstep.Identity].
	Rules int
}

// Scenarios returns the names of the built-in scenarios, in order.
func (c Config) Scenarios() []string { return scenarioNames(c.editions(Rules)) }

func scenarioNames(mods []Mod) (names []string) {
	for _, mod := range mods {
		if mod.Scenarios != nil {
			files, _ := fs.Glob(mod.Scenarios, "*.toml") // fails only on a malformed pattern
			for _, file := range files {
				names = append(names, strings.TrimSuffix(file, ".toml"))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Load is [Config.Resolve] for the name of a built-in scenario, or else the path of a file.
func (c Config) Load(scenario string, o Overrides) (setup []byte, err error) {
	var text []byte
	mods := c.editions(cmp.Or(o.Rules, Rules))
	if slices.Contains(scenarioNames(mods), scenario) {
		text = builtInScenario(mods, scenario)
	} else if text, err = readScenarioFile(scenario); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: there is no file %q, and the built-in scenarios are %s%s",
			ErrScenario, scenario, strings.Join(scenarioNames(mods), ", "), typed.Hint(scenario, scenarioNames(mods)))
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrScenario, err)
	}
	return c.Resolve(scenario, text, o)
}

func builtInScenario(mods []Mod, name string) (text []byte) {
	for _, mod := range mods {
		if mod.Scenarios != nil {
			part, _ := fs.ReadFile(mod.Scenarios, name+".toml") // most mods add nothing to it
			text = append(append(text, part...), '\n')
		}
	}
	return text
}

func readScenarioFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxScenarioBytes+1))
}

// Resolve checks a scenario's TOML and returns its setup: the same keys as JSON, with the overrides,
// settings, built-in classes, generated planets, planners' versions, mods and defaults written in.
// The error is [ErrScenario], with file for the name of the text, or [ErrMod], or
// [lockstep.ErrOtherRules].
func (c Config) Resolve(file string, text []byte, o Overrides) (setup []byte, err error) {
	o.Rules = cmp.Or(o.Rules, Rules)
	if err := checkRules(o.Rules); err != nil {
		return nil, err
	}
	if len(text) > maxScenarioBytes {
		return nil, scenarioError(file, nil, fmt.Errorf("it is larger than %d MiB", maxScenarioBytes>>20))
	}
	if text, err = typed.UTF8(text); err != nil {
		return nil, scenarioError(file, nil, err)
	}
	scenario, err := document.FromTOML(text)
	if err == nil {
		setup, err = c.resolve(scenario, o)
	}
	if err != nil {
		return nil, scenarioError(file, text, err)
	}
	return setup, nil
}

// Override returns a setup with another seed, settings or keys of classes. Generated planets and recorded defaults,
// such as recipes, stay as they are. The keys are those of the rules that the setup was resolved for, unless o
// names newer ones.
func (c Config) Override(setup []byte, o Overrides) ([]byte, error) {
	scenario, err := parseSetup(setup)
	if err != nil {
		return nil, err
	}
	o.Rules = max(o.Rules, rulesOf(scenario))
	if err := checkRules(o.Rules); err != nil {
		return nil, err
	}
	if err := cmp.Or(o.apply(scenario, settingsV1()), c.overrideClasses(scenario, o)); err != nil {
		return nil, scenarioError("", nil, err)
	}
	return json.Marshal(scenario)
}

func (c Config) overrideClasses(setup document.Table, o Overrides) error {
	edits, err := o.classEdits()
	if len(edits) == 0 {
		return err
	}
	loaded, err := c.loadedMods()
	if err != nil {
		return err
	}
	played := document.Keys(setup["mods"])
	used := slices.DeleteFunc(slices.Clone(c.Mods), func(m Mod) bool { return !slices.Contains(played, m.Name) })
	if err := edits.apply(setup, used, nil); err != nil {
		return err
	}
	_, err = c.build(loaded, o.Rules, setup, false)
	return edits.blame(err)
}

func (c Config) resolve(scenario document.Table, o Overrides) ([]byte, error) {
	loaded, err := c.loadedMods()
	if err != nil {
		return nil, err
	}
	if scenario["mods"] != nil {
		return nil, &codec.Error{Path: document.Path{"mods"}, Cause: "unknown key; a scenario uses the mods whose keys it has"}
	}
	edits, err := o.classEdits()
	if err != nil {
		return nil, err
	}
	mods := c.editions(o.Rules)
	if err := checkKeys(scenario, mods); err != nil {
		return nil, err
	}
	used := append(mods[:1:1], slices.DeleteFunc(mods[1:], func(m Mod) bool { return !m.usedBy(scenario) && !edits.use(m) })...)
	defaults := defaultsOf(o.Rules, used)
	scenario["mods"] = recordMods(used, o.Rules)
	if err := o.apply(scenario, defaults.settings); err != nil {
		return nil, err
	}
	addReinforcements(scenario, defaults.reinforcements)
	addPlanners(scenario, used)
	if err := addClasses(scenario, used, edits); err != nil {
		return nil, err
	}
	if err := edits.apply(scenario, used, builtInClassNames(used[0])); err != nil {
		return nil, err
	}
	if err := addClasses(scenario, used, nil); err != nil { // an edit may have named one as a drone
		return nil, err
	}
	document.Tidy(scenario, spellingsOf(scenario))
	if err := defaults.generate(scenario); err != nil {
		return nil, hintSquad(err, scenario)
	}
	if _, err := c.build(loaded, o.Rules, scenario, true); err != nil {
		return nil, edits.blame(err)
	}
	setup, err := json.Marshal(scenario)
	if len(setup) > maxScenarioBytes {
		return nil, fmt.Errorf("as resolved it is larger than %d MiB", maxScenarioBytes>>20)
	}
	return setup, err
}

// checkKeys refuses a top-level key that no mod has. The key may be the one that was to bring a mod in, so the
// message lists those of unused mods too.
func checkKeys(scenario document.Table, mods []Mod) error {
	var played []playedMod
	for _, mod := range mods {
		played = append(played, mod.played(modRecord{mod.Version, unrecorded, unrecorded}))
	}
	return codec.Context{}.ReadText(scenario, described(func(f *Fields) { allowKeys(f, played) }))
}

// hintSquad adds the class that was probably meant to an error of the generator.
func hintSquad(err error, scenario document.Table) error {
	if wrong, ok := errors.AsType[*codec.Error](err); ok && len(wrong.Path) == 3 && strings.HasPrefix(wrong.Cause, "there is no class") {
		wrong.Cause += typed.Hint(fmt.Sprint(wrong.Path[2]), document.Keys(scenario["class"]))
	}
	return err
}

// apply changes all but classes. It also writes in every setting that the scenario leaves out.
func (o Overrides) apply(scenario document.Table, settings Settings) error {
	if o.Seed != nil {
		scenario["seed"] = document.Whole(*o.Seed)
	}
	if o.Difficulty != "" {
		if err := set("difficulty="+o.Difficulty, o.Rules, func(f *Fields) { readDifficulty(f, new(Difficulty)) }); err != nil {
			return fmt.Errorf("%w: %w", ErrScenario, err)
		}
		for _, faction := range document.Tables(scenario["faction"]) {
			faction["difficulty"] = strings.TrimSpace(o.Difficulty)
		}
	}
	var agreed terms
	context, fields := codec.Context{Rules: o.Rules}, func(f *Fields) { setupFields(f, &settings, &agreed) }
	if table := scenario["settings"]; table != nil {
		read := func(f *Fields) { f.Table("settings", fields) }
		if err := context.ReadText(document.Table{"settings": table}, described(read)); err != nil {
			return err
		}
	}
	for _, assignment := range slices.DeleteFunc(slices.Clone(o.Set), isClassEdit) {
		if err := set(assignment, o.Rules, fields); err != nil {
			return setError(assignment, err)
		}
	}
	text, err := context.AppendText(nil, described(fields))
	if err == nil {
		scenario["settings"], err = document.FromJSON(text)
	}
	return err
}

func setError(assignment string, err error) error {
	return fmt.Errorf("%w: --set %s: %w", ErrScenario, document.Show(assignment), err)
}

// addReinforcements fills in the table, where the scenario has one or needs one.
func addReinforcements(scenario, defaults document.Table) {
	generated := scenario["generate"] != nil
	hasAI := slices.ContainsFunc(document.Tables(scenario["faction"]), func(f document.Table) bool { return f["control"] == "ai" })
	if generated || hasAI {
		document.Default(scenario, document.Table{"reinforcements": document.Table{}})
	}
	if table, ok := scenario["reinforcements"].(document.Table); ok {
		document.Default(table, defaults)
		document.Default(table, document.Table{"players": generated})
	}
}

func addPlanners(scenario document.Table, mods []Mod) {
	var kinds []PlannerKind
	for _, mod := range mods {
		kinds = append(kinds, mod.Planners...)
	}
	for _, faction := range document.Tables(scenario["faction"]) {
		if faction["control"] == "none" {
			continue
		}
		document.Default(faction, document.Table{"planner": defaultPlanner})
		name, _ := faction["planner"].(string)
		if kind, ok := findPlanner(kinds, name, 0); ok {
			document.Default(faction, document.Table{"planner_version": document.Whole(kind.Version)})
		}
	}
}

// addClasses copies in the built-in classes that the scenario or an edit names, unless it defines them. A mod's keys
// and commands may name any, as a generated galaxy does, and then all are copied.
func addClasses(scenario document.Table, mods []Mod, edits classEdits) error {
	document.Default(scenario, document.Table{"class": document.Table{}})
	classes, ok := scenario["class"].(document.Table)
	if !ok {
		return nil // reading it will say what is wrong
	}
	all := len(mods) > 1 || scenario["generate"] != nil
	reinforcements, _ := scenario["reinforcements"].(document.Table)
	wave, _ := reinforcements["ships"].([]any)
	fleets := document.Tables(scenario["fleet"])
	var drones []any
	for _, name := range document.Keys(classes) {
		class, _ := classes[name].(document.Table)
		hangar, _ := class["drones"].(document.Table)
		if drone, ok := hangar["class"].(string); ok {
			drones = append(drones, drone)
		}
	}
	// A later mod's class replaces an earlier one of the same name.
	for _, mod := range slices.Backward(mods) {
		file, err := document.FromTOML([]byte(mod.Classes))
		if err != nil {
			return fmt.Errorf("%w: the classes of mod %q: %w", ErrMod, mod.Name, err)
		}
		builtIn, _ := file["class"].(document.Table)
		for _, name := range document.Keys(builtIn) {
			fielded := slices.ContainsFunc(fleets, func(fleet document.Table) bool { return fleet["class"] == name })
			if all || fielded || edits.change(name) || slices.Contains(drones, any(name)) || slices.Contains(wave, any(name)) {
				document.Default(classes, document.Table{name: builtIn[name]})
			}
		}
	}
	return nil
}

func builtInClassNames(mod Mod) []string {
	file, _ := document.FromTOML([]byte(mod.Classes)) // addClasses has read it
	return document.Keys(file["class"])
}

// scenarioError gives an error its file and, if the text shows it, its line.
func scenarioError(file string, text []byte, err error) error {
	if errors.Is(err, ErrMod) || errors.Is(err, ErrScenario) {
		return err
	}
	place := cmp.Or(file, "the setup")
	if syntax, ok := errors.AsType[*typed.SyntaxError](err); ok {
		return fmt.Errorf("%w: %s:%d: %s", ErrScenario, place, syntax.Line, syntax.Cause)
	}
	if m, ok := errors.AsType[*codec.Error](err); ok {
		if line := m.Path.Line(text); line > 0 {
			place = fmt.Sprintf("%s:%d", place, line)
		}
	}
	return fmt.Errorf("%w: %s: %w", ErrScenario, place, err)
}

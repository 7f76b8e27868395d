package replays_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

// Record a game, check the record, and go back to the middle of it.
func Example() {
	ctx, id := context.Background(), definition.Identity(nil)
	game, err := definition.Open(id)
	if err != nil {
		log.Fatal(err)
	}

	var file bytes.Buffer
	w, err := replays.NewWriter(&file, id)
	if err != nil {
		log.Fatal(err)
	}
	for step := int64(1); step <= 50; step++ {
		entries := []lockstep.Entry{{Kind: lockstep.Command, Data: []byte("advance")}}
		game.Step(entries)
		w.Step(step, entries, state.Hash(game))
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	replay, err := replays.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	hash, err := replays.Verify(ctx, definition, replay, replays.VerifyOptions{Deep: true})
	fmt.Println(hash == state.Hash(game), err)

	player, err := replays.NewPlayer(definition, replay)
	if err != nil {
		log.Fatal(err)
	}
	err = player.Seek(ctx, 25)
	fmt.Println(player.Step(), "of", replay.Info().Last, err)
	// Output:
	// true <nil>
	// 25 of 50 <nil>
}

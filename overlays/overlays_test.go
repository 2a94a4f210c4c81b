package overlays

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestEverySetKeepsWhatItHeld(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	sets, models := []Set{{}}, []map[string]string{{}}
	for step := range 300 {
		from, path := random.IntN(len(sets)), strconv.Itoa(random.IntN(6))
		set, model := sets[from].Without(path), maps.Clone(models[from])
		if delete(model, path); random.IntN(4) > 0 {
			model[path] = strconv.Itoa(step)
			set = sets[from].With(path, model[path])
		}
		sets, models = append(sets, set), append(models, model)
	}
	for i, set := range sets {
		held := map[string]string{}
		for path := range set.Paths() {
			held[path], _ = set.Text(path)
		}
		if _, phantom := set.Text("none"); phantom || !maps.Equal(held, models[i]) || !slices.IsSorted(slices.Collect(set.Paths())) {
			t.Fatalf("set %d holds %v, want %v", i, set, models[i])
		}
	}
}

package pointsto

import (
	"math/rand"
	"slices"
	"testing"
)

func TestQueueGoesRoundInOrder(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for _, tasks := range []int{1, 63, 64, 4095, 4096, 20_000} {
		q, waiting, last := newQueue(tasks), []taskID(nil), taskID(0)
		for range 3000 {
			if id := taskID(min(1+random.Intn(tasks+tasks/8), tasks)); random.Intn(2) == 0 || len(waiting) == 0 {
				q.push(id)
				if at, found := slices.BinarySearch(waiting, id); !found {
					waiting = slices.Insert(waiting, at, id)
				}
				continue
			}
			at, _ := slices.BinarySearch(waiting, last+1)
			at %= len(waiting)
			if last = q.pop(); last != waiting[at] {
				t.Fatalf("of %d tasks, got %d and not %d", tasks, last, waiting[at])
			}
			if waiting = slices.Delete(waiting, at, at+1); q.isEmpty() != (len(waiting) == 0) {
				t.Fatalf("%d tasks wait, but isEmpty is %v", len(waiting), q.isEmpty())
			}
		}
	}
}

package pointsto

import "math/bits"

// queue is the tasks that wait for their turn. It goes round them in the order of the code, so that the tasks of one
// file run together while the processor has that file cached. The order is part of the answer: what a set has passed
// on before it became Crowded is not taken back.
type queue struct {
	waiting []uint64 // a bit for each task
	inUse   []uint64 // a bit for each word of waiting that is not zero, so that a round of few tasks is short
	count   int
	next    int // where the round has got to
}

func newQueue(tasks int) queue {
	return queue{waiting: make([]uint64, tasks/64+2), inUse: make([]uint64, tasks/64/64+2)}
}

func (q *queue) isEmpty() bool { return q.count == 0 }

func (q *queue) has(id taskID) bool { return q.waiting[id/64]&(1<<(id%64)) != 0 }

func (q *queue) push(id taskID) {
	if !q.has(id) {
		q.waiting[id/64] |= 1 << (id % 64)
		q.inUse[id/64/64] |= 1 << (id / 64 % 64)
		q.count++
	}
}

func (q *queue) pop() taskID {
	word, from := q.next/64, q.next%64
	if q.waiting[word]>>from == 0 {
		word, from = nextBit(q.inUse, word+1), 0
	}
	bit := from + bits.TrailingZeros64(q.waiting[word]>>from)
	if q.waiting[word] &^= 1 << bit; q.waiting[word] == 0 {
		q.inUse[word/64] &^= 1 << (word % 64)
	}
	q.count, q.next = q.count-1, 64*word+bit+1
	return taskID(64*word + bit)
}

// nextBit returns the first bit that is set from a place on, going round if need be. There must be one.
func nextBit(words []uint64, from int) int {
	for words[from/64]>>(from%64) == 0 {
		from = (from/64 + 1) % len(words) * 64
	}
	return from + bits.TrailingZeros64(words[from/64]>>(from%64))
}

// ahead returns about how many tasks wait between the latest that was taken and a later one.
func (q *queue) ahead(last taskID) (count int) {
	for _, word := range q.waiting[q.next/64 : (last+1)/64+1] {
		count += bits.OnesCount64(word)
	}
	return count
}

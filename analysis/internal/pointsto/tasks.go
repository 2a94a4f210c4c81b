package pointsto

// task is an effect that the solver runs, and runs again when what it read has changed.
type task struct {
	unit       *unit
	term       int32 // or, for a plain store, its place in unit.plain
	function   int32
	id         taskID
	isPlain    bool
	waits      bool
	sawForeign bool // it is in solver.usedOnForeign
}

// taskID is one more than a task's place in solver.tasks. Zero is none.
type taskID uint32

// readers is a list of the tasks that have read something. Most have just one, and are then its taskID. A longer list
// is the negated place of its first link in solver.links, which is dropped whole once the project is solved.
type readers int32

type link struct {
	task    taskID
	earlier readers // or, in a free link, the next free one
}

// join adds the running task to a list, unless it was the last to be added.
func (s *solver) join(r *readers) {
	switch id := s.task.id; {
	case *r == 0:
		*r = readers(id)
	case *r == readers(id), *r < 0 && s.links[-*r].task == id:
	default:
		at := s.freeLinks
		if at == 0 {
			at, s.links = -readers(len(s.links)), append(s.links, link{})
		}
		s.freeLinks, s.links[-at], *r = s.links[-at].earlier, link{id, *r}, at
	}
}

// wake empties a list, and queues its tasks.
func (s *solver) wake(r *readers) { s.wakeBut(r, 0) }

func (s *solver) wakeBut(r *readers, spared taskID) {
	for *r != 0 {
		first := link{task: taskID(*r)}
		if at := *r; at < 0 {
			first = s.links[-at]
			s.links[-at].earlier, s.freeLinks = s.freeLinks, at
		}
		if *r = first.earlier; first.task != spared {
			s.enqueue(first.task)
		}
	}
}

func (s *solver) addTask(t task) {
	t.id = taskID(len(s.tasks) + 1)
	s.tasks = append(s.tasks, t)
	s.enqueue(t.id)
}

func (s *solver) enqueue(id taskID) {
	if id <= s.declaring {
		s.urgent.push(id)
	} else {
		s.queue.push(id)
	}
}

@cython.final
cdef class Lookups:
    cdef int decks, printed_jokers, wild_codes, hand_size, max_set_size, cap
    cdef int sequences, pure_sequences, exempt_sequences, pure_runs
    cdef int dublee_show, tunnela_show, joker_show
    cdef bint wild_in_pure, tunnela, joker_tunnela, jokers_are_sets, has_special_shows
    cdef bint scores_by_suit, counts_kept
    cdef volatile mask savings[32768]  # so that C reads an entry once, whatever other threads do
    cdef mask above_king, after_king, run_starts
    cdef mask[256] card_masks
    cdef mask[67] wild_masks
    cdef mask[67 * 256] tallies
    cdef entry[8192] sizes, points
    cdef mask[39] runs, run_ends
    cdef int[14] first_window
    cdef mask[64] windows, window_ends

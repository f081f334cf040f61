@cython.final
cdef class Lookups:
    # These are the options of the same names, with 0 for a special show that the table lacks.
    cdef int decks, printed_jokers, hand_size, sequences, pure_sequences, max_set_size, cap
    cdef int dublee_show, tunnela_show, joker_show
    cdef int long_sequence, sequence_jokers  # the second is UNLIMITED, if it is
    cdef bint wild_in_pure, tunnela, joker_tunnela, loose_jokers
    cdef bint jokers_are_sets, has_special_shows, caps_without_pure

    cdef public mask set_cards  # those that a set may have, in whole ranks; a test narrows it
    cdef int exempt_sequences  # the most pure sequences that are exempt in a hand short of a show's
    cdef int pure_runs  # the most runs that a show gains by laying as pure
    cdef int longest_window  # any longer sequence splits, and leaves one that is long enough
    cdef int wild_codes  # one more than the table's highest wild code
    cdef mask above_king  # the cards that may follow a king in a run of three
    cdef mask after_king  # the ranks that may follow a king in a run of any length
    cdef mask wrapping_leaders, wrapped_cards  # those of a window before K-A-2, and after any king
    cdef mask run_starts  # the cards on which a run of three may start

    cdef mask[WILD_CODES] _wilds
    cdef mask[WILD_CODES][BYTE_VALUES] _tallies
    cdef short[RANK_MASKS] _points
    cdef mask[RANKS][RUN_SIZES] _runs, _run_ends
    cdef unsigned short[RANKS][SPANS][SPANS] _reaches
    cdef int[RANKS] _window_counts
    cdef unsigned short[RANKS][MOST_WINDOWS] _windows, _window_ends, _window_sizes

    cdef mask wild_cards(self, int wild_code) noexcept nogil
    cdef inline mask *card_tallies(self, int wild_code) noexcept nogil
    cdef int points_of_ranks(self, mask ranks) noexcept nogil
    cdef inline short *rank_points(self) noexcept nogil
    cdef inline mask set_mates(self, mask cards, int rank) noexcept nogil
    cdef mask run_from(self, int rank, int size) noexcept nogil
    cdef mask run_ends(self, int rank, int size) noexcept nogil
    cdef mask reach(self, int rank, int span, int size) noexcept nogil
    cdef inline mask ahead_of(self, mask cards, int place) noexcept nogil
    cdef int window_count(self, int lowest) noexcept nogil
    cdef int window_size(self, int lowest, int index) noexcept nogil
    cdef mask held_in_window(self, int lowest, int index, mask held) noexcept nogil

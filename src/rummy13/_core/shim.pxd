# What the compiled core takes from C. shim.py says what each function does.
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp, log, sqrt

ctypedef unsigned long long mask
ctypedef unsigned char byte

cdef extern from "string.h" nogil:
    """
    #define copy_bytes(target, at, source, start, count) memcpy(target + (at), source + (start), count)
    #define clear_bytes(target, count) memset(target, 0, count)

    /* Compilers know this sum of ever wider fields, and use one instruction where there is one. */
    static CYTHON_INLINE int count_cards(unsigned long long cards) {
        cards -= cards >> 1 & 0x5555555555555555ULL;
        cards = (cards & 0x3333333333333333ULL) + (cards >> 2 & 0x3333333333333333ULL);
        return (int) (((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56);
    }

    static PyObject *items_at(PyObject *items, const unsigned char *indexes, int count) {
        PyObject *found = PyTuple_New(count);
        for (int place = 0; found && place < count; place++) {
            PyObject *item = PyTuple_GET_ITEM(items, indexes[place]);
            Py_INCREF(item);  /* the tuple takes this reference over */
            PyTuple_SET_ITEM(found, place, item);
        }
        return found;
    }

    #if defined(_MSC_VER)
    #include <intrin.h>
    static int lowest_place(unsigned long long cards) {
        unsigned long place;  /* in two halves, since 32-bit Windows has no wider scan */
        if (_BitScanForward(&place, (unsigned long) (cards & 0xFFFFFFFF))) return (int) place;
        _BitScanForward(&place, (unsigned long) (cards >> 32));
        return (int) place + 32;
    }
    static int bit_length(unsigned long ranks) {
        unsigned long place;
        _BitScanReverse(&place, ranks);
        return (int) place + 1;
    }
    #else
    #define lowest_place __builtin_ctzll
    #define bit_length(ranks) (32 - __builtin_clz(ranks))
    #endif
    """
    int count_cards(mask cards)
    int lowest_place(mask cards)
    int bit_length(unsigned int ranks)  # of a number above 0
    void *item_at "PyTuple_GET_ITEM" (tuple items, Py_ssize_t index)
    int set_field "PyObject_GenericSetAttr" (object value, object name, object field) except -1
    tuple items_at(tuple items, const byte *indexes, int count)
    void copy_bytes(byte *target, Py_ssize_t at, const byte *source, int start, int count)
    void clear_bytes(byte *target, int count)


cdef inline byte *start_of(byte[::1] array):
    return &array[0]


cdef inline bytes bytes_at(const byte *array, int start, int count):
    return array[start : start + count]


cdef inline int check_signals() except -1 with gil:
    return PyErr_CheckSignals()

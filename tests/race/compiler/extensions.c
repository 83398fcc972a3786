// As sequential.c, for the parts of C that kernel code leans on: macros, GCC's extensions, unions,
// bit-fields, strings and variable arguments.
#include <stdarg.h>

#define STRING(x) #x
#define EXPANDED(x) STRING(x)
#define JOIN(a, b) a##b
#define UNIQUE_AT(name, count) JOIN(name, count)
#define UNIQUE(name) UNIQUE_AT(name, __COUNTER__)
#define LARGER_AS(a, b, x, y) \
    ({                        \
        typeof(a) x = (a);    \
        __auto_type y = (b);  \
        x > y ? x : y;        \
    })
#define LARGER(a, b) LARGER_AS(a, b, UNIQUE(first), UNIQUE(second))
#define SUM(count, ...) sum(count, ##__VA_ARGS__)
#define EACH(i, end) for (int i = 0; i < (end); i++)

union word {
    unsigned long whole;
    unsigned char bytes[8];
    struct {
        short low, high;
    };
    int* pointer;
};

struct flags {
    char tag;
    int wide : 24;
    unsigned ready : 1, count : 5;
    bool done : 1;
    int : 0;
    signed char tiny : 3;
    long large : 40;
    union {
        int number;
        char letters[6];
    };
} __attribute__((unused));

struct message {
    int length;
    char text[0];
};

_Static_assert(sizeof(union word) == 8, "one word");
static double ratio = 1.5e-3;
static const char* const kNames[] = {"one",
                                     "t"
                                     "wo",
                                     "one"};
static struct flags preset = {'x', -5, .count = 33, true, .large = -2, .letters = "abc"};
static union word again = {.whole = -1, .low = 7};
static struct {
    struct {
        int a, b;
    } inner;
} twice = {.inner = {1, 2}, .inner = {3}};

static __attribute__((unused)) double neverCalled(float x) {
    return x * ratio + .5;
}

static void putText(const char* text) {
    do put(*text);
    while (*text++);
}

static long sumOf(int count, va_list numbers) {
    long total = 0;
    while (count--) total += va_arg(numbers, int);
    return total;
}

static long sum(int count, ...) {
    va_list numbers, copy;
    va_start(numbers, count);
    va_copy(copy, numbers);
    const long total = sumOf(count, numbers) * 1000 + sumOf(count, copy);
    va_end(copy);
    va_end(numbers);
    return total;
}

static int firstOdd(int count, const int values[count]) {
    EACH(at, count) {
        put(({
            if (values[at] == 0) continue;
            if (values[at] % 2) return at;
            values[at];
        }));
    }
    return -1;
}

static void macros(void) {
    int calls = 0;
    put(LARGER(++calls, LARGER(-4, 0))), put(calls), put(JOIN(0x, 1f));
    putText(STRING(a + "b\n" 'c')), putText(EXPANDED(JOIN(cal, ls))), putText(__func__);
    put(SUM(0)), put(SUM(3, 1, -2, (char)300));
#if 0xffffffff > -1 && !(-1 < 0u)
    put(1);
#endif
}

static void expressions(void) {
    int zero = 0, five = 5;
    put(five++ ?: 9), put(zero++ ?: 9), put(five), put(zero), put(3 ?: 4);
    typeof(int*) pointer = &five;
    __typeof__(*pointer) same = *pointer;
    put(same), put(sizeof(typeof(preset))), put(sizeof(double)), put(sizeof(1.5f));
    put(firstOdd(4, (int[]){2, 0, 4, 7}));
    put(__builtin_expect(five, 0)), put(__builtin_constant_p(1 + 2));
    put(__builtin_types_compatible_p(typeof(five), int)), put(__builtin_choose_expr(0, 1, 2));
    put(({
        int tries = 0;
    retry:
        if (++tries < 3) goto retry;
        tries;
    }));
}

static struct flags flipped(struct flags given) {
    given.wide = -given.wide;
    return given;
}

static void layouts(void) {
    union word word = {0x0102030405060708}, copy = word;
    word.high = -1;
    put(word.whole), put(copy.bytes[1]), put(copy.low), put(again.whole), put(twice.inner.b);
    word.pointer = &twice.inner.a;
    copy = word;
    put(*copy.pointer);

    put(sizeof(struct flags)), put(offsetof(struct flags, number)), put(sizeof(struct message));
    put(preset.tag), put(preset.wide), put(preset.ready), put(preset.count), put(preset.done),
        put(preset.large);
    int next = 6;
    struct flags own = {.count = next++, .wide = sum(1, 600), .ready = 1}, *cursor = &own;
    put(own.count), put(own.wide), put(next), put(own.tiny = 5), put(own.count += 30), put(own.ready++);
    put(own.count - 100 < 0), put(own.done = 4), put(flipped(own).wide);
    cursor++->wide ^= 0x123456;
    put(own.wide), put(own.tag), put(cursor - &own);
}

static void arrays(void) {
    char text[] = "hi\t\x41\101\0z", exact[2] = {"ab"}, padded[5] = "a";
    put(sizeof text), put(sizeof "four"), put("four"[2]), put(exact[1]), put(padded[4]), put(text[6]);
    putText(text), putText(kNames[1]), putText(preset.letters);
    EACH(round, 4) {
        long squares[round + 1][2];
        EACH(at, round + 1) squares[at][1] = at * at;
        put(sizeof squares), put(squares[round][1]);
    }
}

static void run(void) {
    macros();
    expressions();
    layouts();
    arrays();
}

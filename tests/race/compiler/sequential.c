// Both the interpreter and the C compiler run this, and must pass the same values to put(). Nothing here
// depends on the order of evaluation, or is undefined once signed overflow wraps.
#define SIZE 5
#define TWICE (2 * SIZE)

typedef struct {
    short x, y;
} point;

struct shape {
    char tag;
    long area;
    point corners[2];
    struct {
        unsigned char red;
        bool filled;
    };
};

struct node {
    int value;
    struct node* next;
};

enum colour { RED, GREEN = 5, BLUE };
enum sign { MINUS = -1, PLUS = 1 };

int primes[] = {2, 3, 5, 7, 11};
int* past = &primes[SIZE];
int sparse[8] = {[2] = 4, 5, [6] = 9};
int grid[2][3] = {{1, 2}, {4, 5, 6}};
int flat[2][2] = {1, 2, 3};
struct shape box = {.area = 12, .corners[1].y = -3, .tag = 'b'};
struct shape elided = {'e', 7, 1, 2, 3, 4, {200, 9}};
struct node tail = {2, NULL}, head = {1, &tail};
int* literal = (int[]){8, 9};
extern int late;
int late = {TWICE};

static int calls;
static int noted(int value) {
    calls = calls * 10 + value;
    return value;
}

static void integers(void) {
    char c = 127;
    unsigned char uc = 255;
    short s = -32768;
    unsigned short us = 65535;
    int i = 2147483647;
    unsigned u = 4294967295U;
    long l = -9223372036854775807L;
    unsigned long long ull = 18446744073709551615ULL;
    put(c + 1), put(uc + 1), put(s - 1), put(us * us), put(i + 1), put(u + 1), put(l - 2), put(ull + 2);
    put(++c), put(++uc), put(--s), put(us++), put(us), put(i++), put(i), put(u--), put(u);
    put(-1 < 1U), put(-1L < 1U), put(-1 < 1UL), put(-7 / 2), put(-7 % 2), put(7 % -2), put(-7 / 2U);
    put(-8 >> 1), put(0x80000000 >> 31), put(1L << 40), put((char)1 << 20), put(ull / 3), put(ull % 10);
    put(~uc), put(-us), put(!l), put(+c), put((unsigned char)-1), put((short)70000), put((unsigned)l);
    put(010), put(0x1F), put(0b101), put('a'), put('\n'), put('\0'), put('\x7f'), put('\377'), put('\'');
    put(sizeof 2147483647), put(sizeof 2147483648), put(sizeof 0xffffffff), put(sizeof 'a'), put(-0xffffffff);
    put(sizeof(c + c)), put(sizeof(long int)), put(sizeof(i < l)), put(sizeof(1 ? c : l)), put(sizeof i++);
    bool b = 256;
    put(b), put(b += 2), put(b = 0), put(--b), put(b + b), put((bool)&b), put(sizeof b);
    enum colour colour = BLUE;
    enum sign sign = MINUS;
    put(colour), put(colour - 7 < 0), put(BLUE - 7 < 0), put(sign < 0), put(sizeof colour);
}

static void operators(void) {
    int a = 100, b, c;
    put(a += 7), put(a -= 2), put(a *= 3), put(a /= 4), put(a %= 50), put(a <<= 3), put(a >>= 1);
    put(a &= 0x3c), put(a |= 3), put(a ^= 0xff);
    a = b = c = 4;
    put(a + b * c - 1), put(a << 1 + 1), put(a & 4 == 4), put(a | 1 ^ 3 & 2), put(a - b - c), put(64 / a / b);
    put(a < b == b < c), put(a ? b ? 1 : 2 : 3), put(0 ? 1 : 0 ? 2 : 3), put((a++, a)), put(1 ? -1 : 1U);
    put(noted(0) && noted(1)), put(noted(2) || noted(3)), put(noted(4) && noted(0) || noted(5));
    put(noted(0) ? noted(6) : noted(7));
    a > 0 ? (void)noted(8) : (void)0;
    put(calls);
}

static int classify(long value) {
    int seen = 0;
    switch (value) {
        case -1: return -1;
        case RED: seen += 1;
        default: seen += 10; break;
        case 1L << 40:
        case TWICE: {
            switch (value & 1) {
                case 0: seen += 100; break;
            }
            seen += 1000;
        }
    }
    return seen;
}

static void statements(void) {
    for (long value = -1; value <= TWICE; value++) put(classify(value));
    put(classify(1L << 40));
    int i = 0, sum = 0;
    while (i < 10) {
        if (++i % 2) continue;
        if (i == 8) break;
        sum += i;
    }
    do {
        if (i-- == 5) continue;
        sum *= 2;
    } while (i > 4);
    put(sum);
    for (int j = 0, k = 9; j < k; j++, k--) {
        switch (j) {
            case 1: continue;
            case 2: break;
        }
        int i = j * k;
        put(i);
    }
    for (;;) {
        if (i == 4)
            i = 40;
        else if (i == 40)
            goto out;
        else
            ;
    }
out:
    if (i-- > 37) goto out;
    put(i);
    switch (i % 3) {
        do {
            put(-1);
            case 0: put(i);
        } while (--i > 33);
    }
}

static void aggregates(void) {
    for (int i = 0; i < 8; i++) put(sparse[i]);
    for (int i = 0; i < 6; i++) put(grid[i / 3][i % 3]);
    put(flat[1][0]), put(flat[1][1]), put(sizeof primes), put(sizeof grid[0]), put(literal[1]), put(late);
    put(sizeof(struct shape)), put(_Alignof(point)), put(offsetof(struct shape, corners[1].y));
    put(box.tag), put(box.area), put(box.corners[1].y), put(box.corners[0].x);
    put(elided.corners[1].x), put(elided.red), put(elided.filled);
    struct shape copy = elided;
    copy.corners[0] = box.corners[1];
    put(copy.corners[0].y), put(elided.corners[0].y);
    point p = {.y = 2}, q = {3, 4}, both[] = {q, {5}, [3].x = 6};
    put(p.x), put(sizeof both), put(both[0].y), put(both[1].x), put(both[3].x);
    q = (point){q.y, q.x};
    put(q.x), put(q.y), put((p.x ? p : q).y), put((p = q).x);
    for (int round = 0; round < 2; round++) {
        int fresh[3] = {round};
        put(fresh[0] + fresh[2]++);
    }
}

static void swap(int* a, int* b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

static void pointers(void) {
    int a = 1, b = 2, local[SIZE] = {0};
    swap(&a, &b);
    put(a), put(b);
    for (int *from = primes, *to = local + SIZE; from < past;) *--to = *from++;
    int *p = local + 1, **pp = &p;
    put(*p), put(p[-1]), put(2 [p]), put(*(1 + p)), put(**pp), put(past - primes), put(p > local), put(!p);
    put(*(p += 2)), put((*pp)[1]++), put(local[4]), put((char*)p - (char*)local), put(*(int*)(long)p);
    int (*row)[3] = grid;
    put((*++row)[2]);
    for (const struct node* at = &head; at != NULL; at = at->next) put(at->value);
    long word = 0x0102030405060708;
    ((unsigned char*)&word)[1] = 0xff;
    void* any = &word;
    put(*(long*)any);
}

static int odd(int n);
static int even(int n) {
    return n == 0 ? 1 : odd(n - 1);
}
static int odd(int n) {
    return n == 0 ? 0 : even(n - 1);
}

static long fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static point flipped(point p) {
    p.x = -p.x;
    return p;
}

static inline unsigned char narrowed(short value) {
    static int count = 3;
    return value + count++;
}

static int total(const int values[], int count, int (*each)(int)) {
    return count == 0 ? 0 : each(*values) + total(values + 1, count - 1, each);
}

static void functions(void) {
    int (*table[])(int) = {even, &odd};
    put(fibonacci(12)), put(table[0](9)), put((*table[1])(9)), put(total(primes, SIZE, odd));
    const point p = {1, 2};
    put(flipped(p).x), put(flipped(flipped(p)).x), put(p.x), put(narrowed(65536 + 254)), put(narrowed(0));
}

static void run(void) {
    integers();
    operators();
    statements();
    aggregates();
    pointers();
    functions();
}

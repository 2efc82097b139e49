/* The heat simulation over MPI: mpiexec -n 4 heat_mpi. Each rank has a band of rows, and a GPU. It computes the band's
   first and last rows and trades them with its neighbours while the rest of the band is still being computed. */
#include "plate.h"

#include <cudakernels.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 100, ROW_BYTES = WIDTH * sizeof(float), MAX_RANKS = (HEIGHT - 2) / 2, UP = 0, DOWN = 1 };

typedef float row[WIDTH];

typedef struct band {
    int rows; /* its own: 1 to `rows`. Rows 0 and rows + 1 are the halo, its neighbours' or the plate's edge. */
    int neighbours[2];    /* UP and DOWN */
    row *now, *next;      /* on the device */
    row *sent, *received; /* UP and DOWN, in pinned host memory, so any MPI will do */
    cuk_stream edges, interior;
} band;

/* The ranks of one machine take its GPUs in turn. */
static void select_device(void) {
    MPI_Comm machine;
    int local_rank, devices;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank);
    MPI_Comm_free(&machine);
    CUK_CHECK(cuk_device_count(&devices));
    CUK_CHECK(cuk_device_select(local_rank % devices));
}

static int first_row(int rank, int ranks) {
    return 1 + (HEIGHT - 2) * rank / ranks;
}

static band open_band(const plate *start, int rank, int ranks) {
    int first = first_row(rank, ranks);
    band b = {.rows = first_row(rank + 1, ranks) - first,
              .neighbours = {rank > 0 ? rank - 1 : MPI_PROC_NULL, rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL}};
    size_t bytes = (size_t)(b.rows + 2) * ROW_BYTES;
    CUK_CHECK(cuk_malloc((void **)&b.now, bytes));
    CUK_CHECK(cuk_malloc((void **)&b.next, bytes));
    CUK_CHECK(cuk_memcpy(b.now, &start->cells[first - 1], bytes));
    CUK_CHECK(cuk_memcpy(b.next, &start->cells[first - 1], bytes));
    CUK_CHECK(cuk_malloc_pinned((void **)&b.sent, 2 * ROW_BYTES));
    CUK_CHECK(cuk_malloc_pinned((void **)&b.received, 2 * ROW_BYTES));
    CUK_CHECK(cuk_stream_create_with(&b.edges, 0, -1)); /* urgent, since the neighbours wait for it */
    CUK_CHECK(cuk_stream_create(&b.interior));
    return b;
}

static void close_band(const band *b) {
    CUK_CHECK(cuk_stream_destroy(b->edges));
    CUK_CHECK(cuk_stream_destroy(b->interior));
    CUK_CHECK(cuk_free(b->sent));
    CUK_CHECK(cuk_free(b->received));
    CUK_CHECK(cuk_free(b->now));
    CUK_CHECK(cuk_free(b->next));
}

/* The kernel leaves its outermost rows alone, so it is given one more on each side. */
static void update_rows(const band *b, int first, size_t count, cuk_stream stream) {
    CUK_CHECK(launch_heat_step(cuk_over_2d(WIDTH, (count + 7) / 8, stream), WIDTH, count + 2, RATE, b->now[first - 1],
                               b->next[first - 1]));
}

static void step(band *b) {
    const int edge[] = {1, b->rows}, halo[] = {0, b->rows + 1};
    for (int side = UP; side <= DOWN; side++) {
        update_rows(b, edge[side], 1, b->edges);
        CUK_CHECK(cuk_memcpy_async(b->sent[side], b->next[edge[side]], ROW_BYTES, b->edges));
    }
    update_rows(b, 2, (size_t)b->rows - 2, b->interior);

    CUK_CHECK(cuk_stream_synchronize(b->edges));
    for (int side = UP; side <= DOWN; side++) {
        int other = 1 - side;
        MPI_Sendrecv(b->sent[side], WIDTH, MPI_FLOAT, b->neighbours[side], 0, b->received[other], WIDTH, MPI_FLOAT,
                     b->neighbours[other], 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (b->neighbours[other] != MPI_PROC_NULL)
            CUK_CHECK(cuk_memcpy_async(b->next[halo[other]], b->received[other], ROW_BYTES, b->edges));
    }
    CUK_CHECK(cuk_synchronize());

    row *old = b->now;
    b->now = b->next;
    b->next = old;
}

/* Leaves the whole result in rank 0's `p`. */
static void simulate_together(plate *p, int rank, int ranks) {
    plate_start(p);
    band b = open_band(p, rank, ranks);
    for (int i = 0; i < STEPS; i++)
        step(&b);
    float *mine = p->cells[first_row(rank, ranks)];
    CUK_CHECK(cuk_memcpy(mine, b.now[1], (size_t)b.rows * ROW_BYTES));
    close_band(&b);

    int offsets[MAX_RANKS], counts[MAX_RANKS];
    for (int r = 0; r < ranks; r++) {
        offsets[r] = first_row(r, ranks) * WIDTH;
        counts[r] = first_row(r + 1, ranks) * WIDTH - offsets[r];
    }
    MPI_Gatherv(rank == 0 ? MPI_IN_PLACE : mine, b.rows * WIDTH, MPI_FLOAT, p->cells, counts, offsets, MPI_FLOAT, 0,
                MPI_COMM_WORLD);
}

/* One launch a step over the whole plate, as in heat.c. */
static void simulate_alone(plate *p) {
    plate_start(p);
    band b = open_band(p, 0, 1);
    for (int i = 0; i < STEPS; i++) {
        update_rows(&b, 1, HEIGHT - 2, NULL);
        row *old = b.now;
        b.now = b.next;
        b.next = old;
    }
    CUK_CHECK(cuk_memcpy(p, b.now, sizeof *p));
    close_band(&b);
}

int main(int argc, char **argv) {
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > MAX_RANKS) {
        fprintf(stderr, "heat_mpi: a rank needs two rows, so %d ranks is the most\n", MAX_RANKS);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    select_device();

    static plate together, alone;
    simulate_together(&together, rank, ranks);
    bool right = true;
    if (rank == 0) {
        const char *backend;
        CUK_CHECK(cuk_backend(&backend, NULL));
        simulate_alone(&alone);
        right = plate_largest_difference(&together, &alone) == 0;
        printf("%d ranks on %s: %s\n", ranks, backend, right ? "the one-process result, exactly" : "WRONG");
    }
    MPI_Finalize();
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}

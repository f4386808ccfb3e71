#include "rules/scanner/scanner.h"

#include "rules/air/ducts.h"
#include "rules/disposal/disposal.h"
#include "rules/fluids/fluids.h"
#include "rules/power/power.h"

#include <inttypes.h>

// A gas that is less of the whole than this is not named.
#define LEAST_FRACTION 0.0005

DEFINE_FIELDS(Scanner, scanner, SCANNER_FIELDS, .reach = 8);
DEFINE_FIELDS(Reading, reading, READING_FIELDS, .conduit = 0);

const Family scanner_family = {.components = (const FieldTable *const[]){&scanner_fields, NULL}};

static void describe_gas(const Content *content, const Mixture *mixture, double litres,
                         Buffer *out) {
    if (!amounts_total(mixture)) {
        buffer_print(out, "Vacuum");
        return;
    }
    buffer_print(out, "%.0f kPa, %.0f K", mixture_kpa(content, mixture, litres),
                 mixture_kelvin(content, mixture));
    for (NameId gas = 1; gas < names_count(&content->names[KIND_GAS]); gas++) {
        double percent = 100 * mixture_fraction(mixture, gas);
        if (percent >= 100 * LEAST_FRACTION)
            buffer_print(out, ", %s %.*f%%", content->gases[gas].title.bytes, percent < 10,
                         percent);
    }
}

static void describe_fluid(const Content *content, Amounts cells, Buffer *out) {
    if (!amounts_total(&cells))
        buffer_print(out, "Empty");
    for (NameId fluid = 1; fluid < names_count(&content->names[KIND_FLUID]); fluid++)
        if (cells.of[fluid])
            buffer_print(out, "%s%s %" PRId64 " of %d", out->count ? ", " : "",
                         content->fluids[fluid].title.bytes, cells.of[fluid], PIPE_CELLS);
}

static void describe_power(Metering metering, bool live, Buffer *out) {
    buffer_print(out, "%s, rooms draw %.1f kW", live ? "Live" : "Dead",
                 (double)metering.drawn / 1e3);
    if (metering.generated)
        buffer_print(out, ", %.1f kW generated", (double)metering.generated / 1e3);
    if (metering.stored)
        buffer_print(out, ", %.1f MJ stored", (double)metering.stored / 1e6);
}

// Away from the nearest source if there is one, and otherwise towards the nearest sink.
static Face direction_of(Tie tie, const PieceNumbers *sources, const PieceNumbers *sinks) {
    PieceNumbers steps = {0};
    mesh_distances(tie.mesh, sources->count ? sources : sinks, &steps);
    Face back = mesh_descent(tie.mesh, &steps, tie.index), face = back;
    if (sources->count) {
        VEC_EACH (step, &steps)
            *step = UNREACHED - *step;
        face = mesh_descent(tie.mesh, &steps, tie.index);
        face = face == FACE_COUNT && back != FACE_COUNT ? face_opposite(back) : face;
    }
    VEC_FREE(&steps);
    return face;
}

static void add_reading(Readings *readings, Reading reading, Buffer *words) {
    size_t size = MIN(words->count, sizeof reading.contents.bytes - 1);
    while (size < words->count && (words->items[size] & 0xc0) == 0x80) // within a character
        size--;
    if (size)
        memcpy(reading.contents.bytes, words->items, size);
    readings->items[readings->count++] = reading;
    VEC_FREE(words);
}

static void read_piece(Sim *sim, Spot spot, Readings *readings) {
    Tie tie = conduits_at(sim, spot);
    if (!tie.mesh)
        return;
    PieceNumbers sources = {0}, sinks = {0};
    Buffer words = {0};
    if (tie.mesh->medium == MEDIUM_POWER) {
        Metering metering = power_meter(sim, tie.mesh, &sources);
        describe_power(metering, sources.count, &words);
    } else if (tie.mesh->medium == MEDIUM_GAS) {
        Mixture held = ducts_in_pipes(sim, tie.mesh);
        describe_gas(sim->content, &held, tie.mesh->litres, &words);
        ducts_ends(sim, tie.mesh, &sources, &sinks);
    } else if (tie.mesh->medium == MEDIUM_FLUID) {
        describe_fluid(sim->content, fluids_in_piece(sim, spot), &words);
        fluids_ends(sim, tie.mesh, &sources, &sinks);
    } else {
        disposal_outlets(sim, tie, &sinks);
        buffer_print(&words, sinks.count ? "Leads to an outlet" : "Leads to no outlet");
    }
    Face face = direction_of(tie, &sources, &sinks);
    add_reading(
        readings,
        (Reading){
            spot.cell, piece_conduit(sim->grid, spot), {""}, face != FACE_COUNT, face % FACE_COUNT},
        &words);
    VEC_FREE(&sources);
    VEC_FREE(&sinks);
}

void scanner_read(Sim *sim, Int3 cell, Readings *readings) {
    readings->count = 0;
    Mixture air = air_at(sim, cell);
    Buffer words = {0};
    describe_gas(sim->content, &air, CELL_LITRES, &words);
    add_reading(readings, (Reading){.cell = cell}, &words);
    for (int32_t i = 0; i < 2 * LANE_COUNT; i++)
        read_piece(sim, (Spot){int3(cell.x, cell.y - i / LANE_COUNT, cell.z), i % LANE_COUNT},
                   readings);
}

// One long game of two clients: from the station to the planet, to the sea, and home with a sample,
// across a restart. The host spares them the long walks, and all else is their own doing.
// scripts/compilers compares the hash that it prints.
#include "client/research/briefed.h"
#include "rules/carpentry/carpentry.h"
#include "rules/cinematics/cinematics.h"
#include "rules/crafting/crafting.h"
#include "rules/missions/missions.h"
#include "rules/missions/shops.h"
#include "rules/research/research.h"
#include "rules/shift/lobby.h"
#include "rules/vehicles/vehicles.h"
#include "sim/worlds.h"
#include "support/deeds.h"
#include "support/hosted.h"
#include "support/invariants.h"
#include "support/meadow.h"
#include "support/voyage.h"

#include <inttypes.h>
#include <openssl/pem.h>

#define SAMPLE "treasure/nautilus"

typedef struct {
    Observer auditor; // of the station
    GasAudit gas;
    Host host;
    Options options;
    Party *party;
    Guest *ada, *bo;
} Odyssey;

static void follow_gas(Observer *observer) {
    Odyssey *self = (Odyssey *)observer;
    gas_audit_follow(&self->gas, self->host.sim);
}

static void check(Odyssey *self) {
    Error error;
    assert_ok(invariant_gas_is_conserved(&self->gas, self->host.sim, &error), &error);
    VEC_EACH (world, worlds_of(self->host.sim))
        assert_ok(invariant_nobody_is_in_a_block(*world, &error) &&
                      invariant_each_item_has_one_place(*world, &error) &&
                      invariant_each_post_has_one_holder(*world, &error) &&
                      invariant_players_can_be_found(*world, &error) &&
                      invariant_fields_are_in_range(*world, &error),
                  &error);
}

// A player's key is part of the state, so a fresh one would give each run a hash of its own.
static void write_key(const char *file) {
    unsigned char secret[32] = {(unsigned char)file[0]};
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, secret, sizeof secret);
    BIO *pem = BIO_new_file(test_path(file), "w");
    assert_true(PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL));
    BIO_free(pem);
    EVP_PKEY_free(key);
}

// Returns the hash that it opened with.
static uint64_t start_server(Odyssey *self, const char *recording) {
    *self = (Odyssey){.auditor = {.tick = follow_gas}, .options = {.record = test_path(recording)}};
    Scenario world = voyage_open(&self->host, &self->options, test_path("odyssey.save"));
    uint64_t hash = worlds_hash(world.sim);
    Party *party = self->party = party_start(world, 2);
    server_destroy(party->server, party->network);
    party->server = server_create((ServerSetup){
        .sim = world.sim, .save = self->host.save, .listener = party->listener, .max_players = 2});
    listener_post(party->listener, NULL); // or the real clock would decide the tick of a join
    self->ada = party_join(party, "ada.key", "Ada");
    self->bo = party_join(party, "bo.key", "Bo");
    self->gas = gas_audit_start(world.sim);
    sim_observe(world.sim, &self->auditor);
    return hash;
}

// Returns the hash that it closed with, which its recording must come to as well.
static uint64_t stop_server(Odyssey *self) {
    Error error;
    check(self);
    self->party->world.sim = NULL; // it is the host's
    party_end(self->party);
    uint64_t hash = worlds_hash(self->host.sim);
    assert_ok(host_finish(&self->host, &error), &error);
    assert_ok(replayed_worlds_hash(self->options.record, self->host.content, &error) == hash,
              &error);
    host_close(&self->host);
    return hash;
}

static Vec3 position_in(const Sim *sim, EntityId entity) {
    return place_of(sim->entities, sim_find(sim, entity))->position;
}

// Puts them, or their craft, that far from the nearest thing with the tag, which it returns.
static EntityId bring_to(Odyssey *self, Guest *guest, const char *tag, Vec3 offset) {
    Party *party = self->party;
    EntityId target = deed_nearest(party, guest, tag);
    Vec3 at = vec3_add(position_in(deed_world(party, guest), target), offset);
    if (grid_solid(deed_world(party, guest)->grid, vec3_cell(at)))
        fail_msg("there is no room by the %s, at %.0f %.0f %.0f", tag, at.x, at.y, at.z);
    put_at(&party->world, (int)connection_steered(guest->connection).id, at.x, at.y, at.z);
    party_wait(party, 0.3);
    return target;
}

static bool is_in(Odyssey *self, const Guest *guest, const char *world) {
    const Sim *sim = deed_world(self->party, guest);
    return !strcmp(world_name(sim), world) && connection_ready(guest->connection) &&
           guest->connection->sim->state.kind == sim->state.kind;
}

static void await_both_in(Odyssey *self, const char *world) {
    PARTY_UNTIL(self->party, 10, is_in(self, self->ada, world) && is_in(self, self->bo, world));
    party_wait(self->party, 0.5);
    check(self);
}

static void work_on_the_station(Odyssey *self) {
    Party *party = self->party;
    Guest *ada = self->ada, *bo = self->bo;
    REQUEST(ada->connection, TakeJob, take_job, .job = deed_name(party, KIND_JOB, "scientist"));
    REQUEST(bo->connection, TakeJob, take_job, .job = deed_name(party, KIND_JOB, "engineer"));
    party_wait(party, 0.5);
    EntityId door = bring_to(self, bo, "airlock", vec3(0, 0, 1));
    deed_hold(party, bo, "welder");
    deed_begin(party, bo, door, "Weld shut");
    size_t carried = ada->connection->belongings.count;
    deed_do(party, ada, bring_to(self, ada, "sample_store", vec3(0, 0, -1)), "Take a sample");
    assert_int_equal(ada->connection->belongings.count, carried + 1);
    party_wait(party, 5);
    deed_do(party, bo, door, "Cut"); // which only a welded door offers
    check(self);
}

static void fly(Odyssey *self, const char *helm, const char *world) {
    Party *party = self->party;
    EntityId console = bring_to(self, self->ada, helm, vec3(0, 0, -5));
    Vec3 at = position_in(deed_world(party, self->ada), console);
    deed_go(party, self->ada, at, 1.4);
    bring_to(self, self->bo, helm, vec3(0, 0, -5));
    deed_go(party, self->bo, at, 3.5);
    deed_do(party, self->ada, console, "Launch");
    check(self);
    // The gas in the cabin's tanks is about to change worlds.
    PARTY_UNTIL(party, 10, is_in(self, self->ada, world));
    self->gas = gas_audit_start(self->host.sim);
    await_both_in(self, world);
}

static void gather(Odyssey *self, Guest *guest, const char *item, int count) {
    Party *party = self->party;
    for (int tries = 0; deed_carried(guest, item) < count; tries++) {
        assert_true(tries < count);
        deed_do(party, guest, bring_to(self, guest, item, vec3(0, 0.5, 0.3)), "Take");
    }
}

// Returns the piece.
static EntityId gather_and_build(Odyssey *self) {
    Party *party = self->party;
    Connection *builder = self->bo->connection;
    gather(self, self->ada, "rock", 2);
    gather(self, self->bo, "wood", 5);
    REQUEST(builder, Craft, craft, .recipe = deed_name(party, KIND_RECIPE, "mallet"), .times = 1);
    deed_hold(party, self->bo, "mallet");
    Vec3 foot = builder->prediction.stride.position, ahead = vec3(0, -0.6, 0.8);
    Proposal proposal =
        carpentry_propose(builder->sim, sim_find(builder->sim, builder->self),
                          deed_name(party, KIND_ARCHETYPE, "pieces/foundation"),
                          vec3_add(foot, vec3(0, builder->sim->kind->eye, 0)), ahead, 0);
    assert_null(proposal.refusal);
    connection_request(builder, &erect_command, &proposal.order);
    PARTY_UNTIL(party, 1, !deed_carried(self->bo, "wood"));
    return deed_nearest(party, self->bo, "pieces/foundation");
}

static void sail(Odyssey *self, const char *world) {
    bring_to(self, self->bo, "harbour/ferry", vec3(1, 0, 0));
    deed_do(self->party, self->ada, bring_to(self, self->ada, "harbour/ferry", vec3(0, 0, 1)),
            "Ring");
    await_both_in(self, world);
}

static void skip_scenes(Odyssey *self) {
    Guest *both[] = {self->ada, self->bo};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        const Screening *shown = connection_brief(both[i]->connection, &screening_fields, 0);
        if (shown)
            REQUEST(both[i]->connection, SkipScene, skip_scene, .seat = shown->seat);
    }
    party_wait(self->party, 0.3);
}

static void dive(Odyssey *self) {
    Party *party = self->party;
    Connection *pilot = self->ada->connection, *gunner = self->bo->connection;
    skip_scenes(self);
    EntityId board = bring_to(self, self->ada, "mission_board", vec3(0, 0, 1));
    bring_to(self, self->bo, "mission_board", vec3(1, 0, 1));
    REQUEST(pilot, Embark, embark, .board = board,
            .mission = deed_name(party, KIND_MISSION, "trials"));
    PARTY_UNTIL(party, 2, connection_brief(gunner, &sortie_fields, 0));
    const Sortie *sortie = connection_brief(gunner, &sortie_fields, 0);
    REQUEST(gunner, Embark, embark, .board = board, .craft = sortie->craft);
    await_both_in(self, "dives/trials");
    skip_scenes(self);
    deed_go(party, self->ada, vec3(24.5, 17, 80.5), 2);
}

static void fetch_the_sample(Odyssey *self) {
    Party *party = self->party;
    Connection *pilot = self->ada->connection, *gunner = self->bo->connection;
    assert_true(pilot->pilots && !gunner->pilots && gunner->shut_in == pilot->shut_in);
    EntityId sample = bring_to(self, self->ada, SAMPLE, vec3(0, 1, 0));
    REQUEST(gunner, Operate, operate, .kind = OPERATE_GRAB, .target = sample);
    party_wait(party, 1);
    REQUEST(pilot, Resurface, resurface, .entity = 0);
    await_both_in(self, "sea");
    skip_scenes(self);
    REQUEST(pilot, Trade, trade,
            .shop = bring_to(self, self->ada, "harbour/counter", vec3(0, 0, 1)),
            .deal = DEAL_UNLOAD, .item = deed_name(party, KIND_ARCHETYPE, SAMPLE));
    PARTY_UNTIL(party, 1, deed_carried(self->ada, SAMPLE));
}

static int64_t earned(const Odyssey *self, const char *science) {
    return briefed_knowledge(self->bo->connection)
        ->earned.of[deed_name(self->party, KIND_SCIENCE, science)];
}

static void study_it(Odyssey *self) {
    Party *party = self->party;
    Guest *ada = self->ada, *bo = self->bo;
    bring_to(self, ada, "research_console", vec3(0, 0, 2)); // since the tutorial's lab has none
    EntityId bench = bring_to(self, ada, "lab_bench", vec3(0, 0, -1));
    deed_hold(party, ada, SAMPLE);
    deed_do(party, ada, bench, "Run an experiment");
    deed_do(party, ada, bench, "Write the report");
    deed_hold(party, ada, "report");
    deed_do(party, ada, bring_to(self, ada, "lab_cabinet", vec3(0, 0, 1)), "Archive");
    assert_int_equal(earned(self, "marine"), 0);
    deed_begin(party, ada, bring_to(self, ada, "lab_desk", vec3(0, 0, 1)), "Process");
    EntityId console = bring_to(self, bo, "research_console", vec3(0, 0, 1));
    deed_begin(party, bo, deed_nearest(party, bo, "lab_desk"), "Process");
    PARTY_UNTIL(party, 60, earned(self, "biology") >= 20 && earned(self, "marine"));

    NameId tech = deed_name(party, KIND_TECH, "nutrition");
    assert_false(knowledge_has(briefed_knowledge(ada->connection), tech));
    REQUEST(bo->connection, Unlock, unlock, .console = console, .tech = tech);
    PARTY_UNTIL(party, 1, knowledge_has(briefed_knowledge(ada->connection), tech));
}

TEST(two_players_bring_a_sample_from_the_sea_to_the_lab_across_a_restart) {
    Odyssey self;
    write_key("ada.key");
    write_key("bo.key");
    start_server(&self, "out.rec");
    work_on_the_station(&self);
    fly(&self, "shuttle/helm", "planet");
    EntityId foundation = gather_and_build(&self);
    sail(&self, "sea");
    dive(&self);

    uint64_t census = voyage_census(self.host.sim), hash = stop_server(&self);
    assert_int_equal(start_server(&self, "home.rec"), hash);
    assert_int_equal(voyage_census(self.host.sim), census);
    await_both_in(&self, "dives/trials");

    fetch_the_sample(&self);
    sail(&self, "planet");
    assert_int_equal(deed_nearest(self.party, self.bo, "piece"), foundation);
    fly(&self, "shuttle/lander_helm", "station");
    assert_int_equal(deed_carried(self.ada, "rock"), 2);
    study_it(&self);
    print_message("hash %016" PRIx64 "\n", stop_server(&self));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_players_bring_a_sample_from_the_sea_to_the_lab_across_a_restart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Building and crafting over a network, with the client's own builder.
#include "client/builder.h"
#include "client/hotbar.h"
#include "rules/crafting/crafting.h"
#include "support/meadow.h"
#include "support/party.h"

static NameId name_of(const Connection *connection, NameKind kind, const char *name) {
    NameId id = 0;
    assert_true(names_find(&connection->content->names[kind], slice_of(name), &id));
    return id;
}

static void craft(Party *party, Connection *connection, const char *recipe) {
    REQUEST(connection, Craft, craft, .recipe = name_of(connection, KIND_RECIPE, recipe),
            .times = 1);
    party_wait(party, 0.4);
}

static int32_t wood_of(const Connection *connection) {
    return belongings_count(connection,
                            &(Lot){.item = name_of(connection, KIND_ARCHETYPE, "wood")});
}

// Returns why the ghost could not be built, or "".
static Text build(Party *party, Connection *connection, const char *title, Vec3 point) {
    Builder builder = {0};
    builder_update(&builder, connection);
    assert_true(builder_is_active(&builder));
    for (size_t i = 0; i < builder.pieces.count; i++)
        builder.chosen = strcmp(builder.pieces.items[i].title, title) ? builder.chosen : i;
    Vec3 eye = vec3_add(prediction_position(&connection->prediction),
                        vec3(0, connection->sim->kind->eye, 0)),
         way = vec3_sub(point, eye);
    View *view = view_create(connection->sim, INT32_MAX);
    view->scene.camera = (Camera){eye, atan2(way.x, -way.z) / RADIANS_PER_DEGREE,
                                  .pitch = atan2(way.y, hypot(way.x, way.z)) / RADIANS_PER_DEGREE};
    builder_aim(&builder, connection, view);
    assert_true(view->scene.veils.count > 0);
    Text why = {""};
    strncat(why.bytes, builder.proposal.refusal ? builder.proposal.refusal : "", sizeof why - 1);
    assert_true(builder_act(&builder, connection, view, ACTION_APPLY));
    view_destroy(view);
    builder_free(&builder);
    party_wait(party, 0.4);
    return why;
}

TEST(one_player_crafts_and_builds_and_another_climbs_it_with_no_correction) {
    Party *party = party_start(meadow_start(), 2);
    Scenario *world = &party->world;
    Connection *ann = party_join(party, "ann.key", "Ann")->connection,
               *bob = party_join(party, "bob.key", "Bob")->connection;
    relay_set_delay(party->guests[1].relay, 0.05, 0.005);
    run(world, "fill -8 100 -12 8 100 8 stone\ngive %d wood 10\ngive %d rock 2", (int)ann->self,
        (int)ann->self);
    put_at(world, (int)ann->self, 0.5, 101, 0.5);
    put_at(world, (int)bob->self, 0.5, 101, 3.5);
    party_wait(party, 1.5);
    craft(party, ann, "mallet");
    run(world, "hold %d mallet", (int)ann->self);
    party_wait(party, 0.4);
    assert_string_equal(build(party, ann, "Floor", vec3(0.5, 101, -2)).bytes, "");
    assert_string_equal(build(party, ann, "Stairs", vec3(0.5, 101.6, -3.4)).bytes, "");
    put_at(world, (int)ann->self, 2.5, 101, -5);
    party_wait(party, 0.4);
    assert_string_equal(build(party, ann, "Floor", vec3(0.7, 102.4, -5.3)).bytes, "");
    craft(party, ann, "campfire");
    assert_int_equal(wood_of(ann), 0);
    assert_string_equal(build(party, ann, "Floor", vec3(5, 101, -5)).bytes,
                        "It takes 2 wood, and you have 0");
    assert_int_equal(count_tagged(world, "piece"), 3);

    run(world, "hold %d campfire", (int)ann->self);
    ann->controls = (Controls){.yaw = 90, .pitch = 10};
    party_wait(party, 0.3);
    connection_order(ann, (Order){.kind = ORDER_PUT});
    party_wait(party, 0.3);
    assert_string_equal(ann->refusal.bytes, "It cannot stand there");
    ann->controls.pitch = -45;
    party_wait(party, 0.3);
    connection_order(ann, (Order){.kind = ORDER_PUT});
    party_wait(party, 1);
    EntityId fire = (EntityId)json_object_get_int(
        json_object_array_get_idx(json_get(run(world, "find campfire"), "entities"), 0));
    const Place *seen = place_of(bob->sim->entities, sim_find(bob->sim, fire));
    assert_present(seen);
    assert_near(vec3_distance(seen->position, vec3(4.1, 101, -5)), 0, 0.05);

    bob->prediction.worst_correction = 0;
    bob->controls = (Controls){.forward = 1};
    for (int frame = 0; frame < 1000 && prediction_position(&bob->prediction).z > -5.4; frame++)
        party_frame(party);
    bob->controls.forward = 0;
    party_wait(party, 1);
    assert_near(position_of(world, (int)bob->self).y, 102.45, 1e-6);
    assert_near(bob->prediction.worst_correction, 0, 1e-6);
    party_end(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_player_crafts_and_builds_and_another_climbs_it_with_no_correction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// @ts-check

// Times are RFC 3339 text in UTC, which sorts the same way on SQLite and PostgreSQL.

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('locks', table => {
    table.comment('A transaction that updates a row has it to itself');
    table.string('name').primary();
  });
  await knex('locks').insert({ name: 'reservations' });

  await knex.schema.createTable('counted_hubs', table => {
    table.comment('Hubs whose clusters have been copied into reservations');
    table.string('name').primary();
  });

  await knex.schema.createTable('reservations', table => {
    table.comment(
      'The name, quota and infrastructure that a cluster holds, or that a request is about to',
    );
    table
      .string('key')
      .primary()
      .comment(
        'The UID of the HostedCluster once settled, a random token before',
      );
    table.boolean('settled').notNullable();
    table.string('cluster_id').notNullable().index();
    table.string('hub').notNullable().index();
    table.string('owner').index();
    table
      .boolean('leases')
      .notNullable()
      .index()
      .comment('Whether the claim has an infrastructure set');
    table.text('claim').notNullable();
    table.string('reserved_at').notNullable();
    table.text('teardown').comment('Set while the teardown is unfinished');
    table.index('key', 'reservations_teardown_index', {
      predicate: knex.whereNotNull('teardown'),
    });
  });

  await knex.schema.createTable('infrastructure_holds', table => {
    table.comment(
      'Infrastructure sets that may contain leaked cloud resources',
    );
    table.string('profile').notNullable();
    table.string('name').notNullable();
    table.string('cluster_id').notNullable();
    table.text('reason').notNullable();
    table.primary(['profile', 'name']);
  });

  await knex.schema.createTable('expiries', table => {
    table.comment('The expiries of the last minute');
    table.string('uid').primary();
    table.string('at').notNullable();
  });

  await knex.schema.createTable('histories', table => {
    table.comment('One life of a cluster; a later namesake has its own');
    table.string('key').primary();
    table.string('cluster_id').notNullable().index();
    table.text('subject').notNullable();
    table.text('observation');
    table.string('started_at').notNullable();
    table.string('updated_at').notNullable().index();
  });

  await knex.schema.createTable('timeline_events', table => {
    table.bigIncrements('sequence');
    table.string('history_key').notNullable();
    table
      .string('once_key')
      .comment('Set on an event that a repeated step must not add again');
    table.text('event').notNullable();
    table.unique(['history_key', 'once_key']);
  });

  await knex.schema.createTable('notices', table => {
    table.comment('Notifications that are yet to be sent');
    table.string('key').primary();
    table.text('notice').notNullable();
    table.integer('attempts').notNullable();
    table.string('due_at').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of [
    'notices',
    'timeline_events',
    'histories',
    'expiries',
    'infrastructure_holds',
    'reservations',
    'counted_hubs',
    'locks',
  ]) {
    await knex.schema.dropTable(table);
  }
};

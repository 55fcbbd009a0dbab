import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';

/** The scaffolder drops a task's secrets when it ends, but SQLite leaves dropped bytes in its file unless told not to. */
export const scaffolderModuleEraseSecrets = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'erase-secrets',
  register(env) {
    env.registerInit({
      deps: { database: coreServices.database },
      async init({ database }) {
        const knex = await database.getClient();
        if (knex.client.dialect === 'sqlite3') {
          // The pool's one connection is never closed for being idle.
          await knex.raw('PRAGMA secure_delete = ON');
        }
      },
    });
  },
});

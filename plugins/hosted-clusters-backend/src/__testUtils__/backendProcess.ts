import { createBackend } from '@backstage/backend-defaults';
import hostedClustersPlugin from '..';

// Ends with the test that started it, however that ends.
process.stdin.resume().on('end', () => process.exit(1));

const backend = createBackend();
backend.add(hostedClustersPlugin);
backend.start();

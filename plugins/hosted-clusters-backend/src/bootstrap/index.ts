export { createBootstrapTask } from './createBootstrapTask';

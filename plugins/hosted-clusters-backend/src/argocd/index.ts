export { createArgoCdTask } from './createArgoCdTask';
export { removeArgoCdRegistration } from './removeArgoCdRegistration';

export { ConfirmField } from './ConfirmField';
export { NameField } from './NameField';
export { OwnerField } from './OwnerField';
export { PickerField } from './PickerField';
export { ProfileField } from './ProfileField';
export { PullSecretField } from './PullSecretField';
export { SettingField } from './SettingField';
export { validateField } from './validateField';

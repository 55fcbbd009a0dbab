import { unread, type Check } from '../Check';

const title = 'Storage';
const IS_DEFAULT = 'storageclass.kubernetes.io/is-default-class';

export const checkStorage: Check = ({ storageClasses }) => {
  if (typeof storageClasses === 'string') {
    return unread(title, 'StorageClasses');
  }
  const classes = storageClasses.map(({ metadata }) => metadata);
  const usual = classes.find(
    ({ annotations }) => annotations?.[IS_DEFAULT] === 'true',
  );
  if (usual) {
    return {
      title,
      result: 'ok',
      message: `etcd will use the default StorageClass, ${usual.name}.`,
    };
  }
  return classes.length === 0
    ? {
        title,
        result: 'error',
        message:
          "There is no StorageClass, so no cluster's etcd gets a volume.",
        fix: 'Install a storage provider, such as LVM Storage, and make its class the default.',
      }
    : {
        title,
        result: 'warning',
        message: `No StorageClass is the default. There are: ${classes.map(({ name }) => name).join(', ')}.`,
        fix: "Name one for etcd in the profile's patch, or make one the default:",
        command: `kubectl annotate storageclass ${classes[0].name} ${IS_DEFAULT}=true --overwrite`,
      };
};

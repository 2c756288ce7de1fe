import { Icon, type IconName } from '../ui/icon.tsx';

export const FileButton = (props: {
  label: string;
  icon: IconName;
  accept: string;
  onFiles(files: File[]): void;
}) => (
  <label class="button quiet">
    <Icon name={props.icon} />
    {props.label}
    <input
      type="file"
      accept={props.accept}
      multiple
      onChange={({ currentTarget }) => {
        props.onFiles([...(currentTarget.files ?? [])]);
        // So that the same file can be chosen again.
        currentTarget.value = '';
      }}
    />
  </label>
);

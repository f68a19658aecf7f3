import { Box, Switch } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Panel } from '../../ui/layout';

interface Props {
  readonly title: string;
  readonly hint: string;
  readonly isOn: boolean;
  /** Turning it off must leave nothing wrong in the fields that it hides. */
  readonly turn: (isOn: boolean) => void;
  readonly children: ReactNode;
}

/** Only the switch hides the fields, so that they stay when a 0 is typed into one. */
export function OptionalPanel({ title, hint, isOn, turn, children }: Props): ReactNode {
  const [wasEntered, setEntered] = useState(false);
  const toggle = (
    <Switch
      aria-label={title}
      pos="absolute"
      top={18}
      right={17}
      checked={isOn}
      onChange={({ target }) => {
        setEntered(false);
        turn(target.checked);
      }}
    />
  );
  return (
    <Box pos="relative">
      <Panel title={title} hint={hint} actions={toggle}>
        {(isOn || wasEntered) && <div onFocus={() => setEntered(true)}>{children}</div>}
      </Panel>
    </Box>
  );
}

import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';

export async function press(name: string | RegExp, role = 'button') {
  await userEvent.click(await screen.findByRole(role, { name }));
}

/** Replaces the text of an input. */
export async function fill(label: string | RegExp, text: string) {
  await userEvent.clear(
    await screen.findByLabelText(label, { selector: 'input, textarea' }),
  );
  await userEvent.paste(text);
}

import { useState } from 'preact/hooks';
import { signIn, tokenIn } from '../data/token.ts';
import { Banner } from '../ui/parts.tsx';

export function SignIn({ refused }: { refused?: boolean }) {
  const [text, setText] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    signIn(tokenIn(text.trim()) ?? text.trim());
  };
  return (
    <main class="alone">
      <form class="card panel stack" onSubmit={submit}>
        <img src="icon.svg" alt="" width="40" height="40" />
        <h1>Sign in to Slotline</h1>
        {refused && (
          <Banner tone="warn" icon="lock">
            <p>That token was not accepted. It may be revoked, or from an earlier run.</p>
          </Banner>
        )}
        <p class="muted">
          Open the address that Slotline prints when it starts, or paste a token from whoever runs it.
        </p>
        <label class="field">
          Token
          <input
            type="password"
            required
            pattern="\s*[!-~]+\s*"
            autocomplete="current-password"
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          Sign in
        </button>
      </form>
    </main>
  );
}

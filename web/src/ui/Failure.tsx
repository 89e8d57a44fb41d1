import { Refusal } from "../model/limits";
import { cancelLoading, failure, loading, type Activity } from "../state/actions";
import { text } from "../state/settings";
import { Action } from "./controls";

/** The page's own refusals are translated. The solver's messages are the program's, in English. */
export function Cause({ error }: { error: Error }) {
  return error instanceof Refusal ? <p>{text.value.refusals[error.reason]}</p> : <p lang="en">{error.message}</p>;
}

export function Failure({ of }: { of: Activity }) {
  if (failure.value?.activity !== of) return null;
  return (
    <div class="failure" role="alert">
      <div>
        <strong>{text.value.failed[of]}</strong>
        <Cause error={failure.value.error} />
      </div>
      <Action label={text.value.dismiss} icon="close" look="icon-only" onClick={() => (failure.value = undefined)} />
    </div>
  );
}

export function Waiting({ of, label }: { of: Activity; label: string }) {
  if (loading.value !== of) return null;
  return (
    <div class="waiting">
      <span>{label}</span>
      <Action label={text.value.cancel} onClick={cancelLoading} />
    </div>
  );
}

import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { CHARACTERS_READ } from '../../domain/corrections/likeness.ts';
import { shortened } from '../../domain/items/headline.ts';
import { finding } from '../../domain/problems/finding.ts';
import { fieldAt, remedy, say } from '../../domain/problems/sentence.ts';
import { contentSchema, readContent } from '../../intake/content.ts';
import { readVariants, withVariant } from '../../intake/cross-posts/variants.ts';
import { complaintsOf, unknownField } from '../../intake/fields/common.ts';
import { nameGivenFields, rowSchema } from '../../intake/row.ts';
import { changeItems, idsShape, refusal, severalChangedShape } from '../changes/change-item.ts';
import { investigator } from '../changes/findings.ts';
import { References } from '../groups/references.ts';
import { defineOperation } from '../operation.ts';
import { makeEvergreen } from '../recurring/make-evergreen.ts';
import { beginRecurrence, recurrenceOf, reviseRecurrence } from '../recurring/recurrences.ts';
import { noteOthers } from '../recurring/whole.ts';
import { forceFlag } from '../scope.ts';

const IN_FRONT_MATTER = ['title', 'summary', 'tags'];

const editedFields = z
  .object(
    Object.fromEntries(Object.entries(contentSchema.shape).map(([name, field]) => [name, field.nullable()])),
  )
  .partial()
  .extend({ variants: rowSchema.shape.variants })
  .describe('The fields to change. Those left out stay as they are, and a null removes one.');

export const edit = defineOperation(
  {
    name: 'edit',
    summary: 'Change what an unsent item says.',
    details:
      'It passes the gates again, and loses any approval. A published item can only be made evergreen.',
    scope: 'write',
    asksLimits: true,
    input: { id: z.string(), fields: z.record(z.string(), z.unknown()), all: idsShape.all, force: forceFlag },
    documented: { fields: editedFields },
    output: severalChangedShape,
  },
  (runtime, { fields, ...input }) => {
    const investigate = investigator(runtime);
    const { values: given, problems, unknown } = nameGivenFields(fields);
    const { variants, ...shared } = given;
    const asked = { ...input, evenPublished: Boolean(shared.evergreen) };

    return changeItems(runtime, asked, async ({ item: reachedItem, reached, proposal, work }) => {
      // A rule is that of all the occurrences, so a change of it is made to what they are made from.
      const recurrence =
        input.all || 'repeat' in shared ? await recurrenceOf(proposal, reachedItem) : undefined;
      const item = { ...reachedItem, ...recurrence?.pattern };
      const { snapshot } = proposal;
      const { markdown } = item.content;
      const complaints = [...problems, ...unknown.map((name) => unknownField(name))];
      const channels = [...new Set(reached.map(({ channel }) => channel))];
      const values = withVariant(shared, readVariants(variants, channels, complaints).get(item.channel));
      const { data, error } = contentSchema.safeParse({ ...item.content, ...values });
      complaints.push(...complaintsOf(error));
      for (const name of Object.keys(values)) {
        if (!(name in contentSchema.shape)) {
          complaints.push(
            finding('not_editable', say`${fieldAt([name])} cannot be edited. ${remedy('use_move')}`),
          );
        } else if (markdown && IN_FRONT_MATTER.includes(name)) {
          complaints.push(
            finding(
              'not_editable',
              say`${fieldAt([name])} is in the article's front matter. ${remedy('edit_file')}`,
            ),
          );
        }
      }
      const written = data && { ...readContent(data, snapshot.channel, complaints), markdown };
      const references = new References(work.tx, runtime.settings);
      const content = written && (await references.resolve(written, snapshot.channel, complaints));
      if (!content || complaints.length > 0) throw refusal(item, ...complaints);
      const returns = !recurrence && item.state === 'published' && 'evergreen' in values && content.evergreen;
      if (!returns && checksumOf(content) === checksumOf(item.content)) return undefined;
      const known = {
        dating: 'source' in values ? undefined : item.dating,
        images: item.images,
        quotes: item.quotes,
      };
      const { problems: faults, ...found } = await investigate({ content, channel: snapshot.channel, known });
      if (faults.length > 0) throw refusal(item, ...faults);
      if (returns) {
        const made = await makeEvergreen(proposal, item, { content, ...found });
        if ('code' in made) throw refusal(item, made);
        return { instead: made };
      }
      const says = { content, ...found };
      const how = finding('edited', item.approved ? 'Edited, which voids its approval.' : 'Edited.');
      if (recurrence) {
        await reviseRecurrence(proposal, recurrence, { says, namedId: input.id, how });
        return { instead: reachedItem };
      }
      noteOthers(proposal, item);
      const row = item.row && {
        ...item.row,
        text: item.row.text ?? shortened(item.content.text, CHARACTERS_READ),
      };
      const edited = await proposal.move(item, { set: { ...says, row }, ...how });
      if (edited.content.repeat && !item.content.repeat) await beginRecurrence(proposal, edited);
      return { instead: edited };
    });
  },
);
